include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules/app"
}

dependency "database" {
  config_path = "../database"

  mock_outputs = {
    database_id = "mock-id"
    backup_days = 1
    host        = "mock.example.com"
  }
}

inputs = dependency.database.outputs
