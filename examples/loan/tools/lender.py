"""A made-up lender, whose book of applications starts empty."""

from datetime import datetime

from sqlalchemy import Connection


def create(db: Connection, now: datetime) -> None:
    db.exec_driver_sql(
        "CREATE TABLE IF NOT EXISTS applications"
        " (id INTEGER PRIMARY KEY, applicant, wanted, months, income, late, repayments, at, intent UNIQUE)"
    )
