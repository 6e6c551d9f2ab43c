"""A workspace: the folder that says which agents run, on which systems, for which people.

`loading` turns the folder into a `workspace`. `spec` is sayso.yaml as it is written, and `layers` finds the other YAML.
Most of the rest read one file or section each.
"""
