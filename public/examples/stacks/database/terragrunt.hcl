include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules/database"
}

dependency "network" {
  config_path = "../network"
}

locals {
  prefix = "db"
}

inputs = {
  network_id  = dependency.network.outputs.network_id
  zones       = dependency.network.outputs.zones
  backup_days = dependency.network.outputs.settings.retention * 2
  host        = "${local.prefix}.${dependency.network.outputs.settings.domain}"
}
