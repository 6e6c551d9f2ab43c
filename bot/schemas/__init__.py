"""JSON Schemas of a workspace's YAML files, made from the specs that read them: for editors, and as the reference."""
