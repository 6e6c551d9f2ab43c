"""What `sayso test` plays: a workspace's own `scripts`, and the `invariants` that hold for any workspace."""
