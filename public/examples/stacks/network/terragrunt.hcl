include "root" {
  path = find_in_parent_folders("root.hcl")
}

terraform {
  source = "../../modules/network"
}

inputs = {
  range     = "10.2.0.0/16"
  zones     = ["a", "c"]
  retention = 30
}
