connectors:
  database:
    type: sql
    url: sqlite:///${STATE}/bookings.db
    simulator: simulator.create # Remove this for a real database.
