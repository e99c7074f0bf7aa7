// Resources that give another something it needs to work, and that the cloud lets go without complaint.
import { names } from "./rows.ts";

export interface Need {
  readonly type: string;
  /** Its argument that names what it serves. */
  readonly link: string;
  /** The types that it serves, and their attributes that `link` may hold. */
  readonly serves: readonly string[];
  readonly heldAs: readonly string[];
  /** What those lose, in plain words. */
  readonly gives: string;
  /** The row holds only where this argument is a default route's range. */
  readonly range?: string;
  /** The argument with which what it serves can give itself the same. */
  readonly inline?: string;
}

const need = (
  type: string,
  link: string,
  serves: string,
  heldAs: string,
  gives: string,
  more?: Partial<Need>,
): Need => ({
  ...{ type, link, gives, ...more },
  serves: names(serves),
  heldAs: names(heldAs),
});

const TABLES = "aws_route_table aws_default_route_table";
const DEFAULT_ROUTE = "its default route";

export const needs: readonly Need[] = [
  need("aws_route", "route_table_id", TABLES, "id", DEFAULT_ROUTE, {
    range: "destination_cidr_block",
    inline: "route",
  }),
  need("aws_route", "route_table_id", TABLES, "id", "its default IPv6 route", {
    range: "destination_ipv6_cidr_block",
    inline: "route",
  }),
  need(
    "aws_route_table_association",
    "subnet_id",
    "aws_subnet",
    "id",
    "its route table, and falls back to the main one",
  ),
  need("aws_efs_mount_target", "file_system_id", "aws_efs_file_system", "id", "its last mount target"),
  need("aws_lb_listener", "load_balancer_arn", "aws_lb aws_alb", "arn", "its last listener"),
  need("azurerm_route", "route_table_name", "azurerm_route_table", "name", DEFAULT_ROUTE, {
    range: "address_prefix",
    inline: "route",
  }),
  need("azurerm_subnet_route_table_association", "subnet_id", "azurerm_subnet", "id", "its route table"),
  need("azurerm_subnet_nat_gateway_association", "subnet_id", "azurerm_subnet", "id", "its NAT gateway"),
  need("azurerm_subnet_network_security_group_association", "subnet_id", "azurerm_subnet", "id", "its security group"),
  need("google_compute_route", "network", "google_compute_network", "name self_link id", "a default route", {
    range: "dest_range",
  }),
  need("google_compute_router_nat", "router", "google_compute_router", "name", "its NAT"),
];
