"""Makes the table that the tools use. Delete this once sayso.yaml names your own database."""

from datetime import datetime

from sqlalchemy import Connection


def create(db: Connection, now: datetime) -> None:
    db.exec_driver_sql("CREATE TABLE IF NOT EXISTS bookings (id INTEGER PRIMARY KEY, who, room, starts, ends)")
