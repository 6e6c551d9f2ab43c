"""The `sayso` command. Each subcommand's work is in the module or folder of its name, and starts from `launch`.

`main` and the folders' `commands` declare the options. They import nothing heavy, so that `--help` is quick.
"""
