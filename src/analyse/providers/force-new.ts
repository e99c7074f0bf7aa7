/**
 * Arguments that cannot be changed in place, of common types that take values from other stacks. No schema says this,
 * so each was tried in a plan, with the AWS provider 6.46 or the Google provider 7.33.
 */
const FORCE_NEW = new Map(
  Object.entries({
    aws_cloudwatch_log_group: "name",
    aws_db_instance: "availability_zone db_name engine kms_key_id",
    aws_dynamodb_table: "name hash_key",
    aws_ebs_volume: "availability_zone kms_key_id",
    aws_ecr_repository: "name",
    aws_efs_file_system: "kms_key_id",
    aws_iam_role: "name",
    aws_instance: "ami subnet_id",
    aws_kinesis_stream: "name",
    aws_lb_target_group: "name vpc_id",
    aws_rds_cluster: "cluster_identifier db_subnet_group_name engine kms_key_id",
    aws_route_table: "vpc_id",
    aws_s3_bucket: "bucket",
    aws_secretsmanager_secret: "name",
    aws_security_group: "name vpc_id",
    aws_sqs_queue: "name",
    aws_ssm_parameter: "name",
    aws_subnet: "availability_zone cidr_block vpc_id",
    google_compute_disk: "name zone",
    google_compute_subnetwork: "name network region",
    google_sql_database_instance: "name region",
    google_storage_bucket: "name location",
  }),
);

/** False also where it is not known. */
export function forcesNew(type: string, argument: string): boolean {
  return FORCE_NEW.get(type)?.split(" ").includes(argument) ?? false;
}
