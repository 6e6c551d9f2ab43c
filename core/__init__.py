"""The values and protocols that every other room shares. Only `network` and `web`, the way out, do any I/O."""
