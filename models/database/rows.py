"""The SQL tables. A change here needs a migration in models/database/migrations."""

from datetime import UTC, date, datetime
from typing import Any

from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import JSON, BigInteger, ForeignKey, Index, MetaData, String, Text, UniqueConstraint, false
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column
from sqlalchemy.types import TypeEngine


class Base(DeclarativeBase):
    # SQLite can only alter constraints that have names.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )


db = SQLAlchemy(model_class=Base)


def now() -> datetime:
    """The current time in UTC with no zone attached, which is how both databases return times."""
    return datetime.now(UTC).replace(tzinfo=None)


def _user_text(characters: int) -> TypeEngine[str]:
    """A column type for text that people type.

    It has no limit in PostgreSQL, where a database in SQL_ASCII would count bytes and not characters.
    """
    return String(characters).with_variant(Text, "postgresql")


class TableRow(Base):
    """One game table. `models.table.table.Table` describes the columns that have no comment here."""

    __tablename__ = "tables"
    # The owner's page asks about every table. The first index answers it without reading any row.
    __table_args__ = (
        Index("ix_tables_digested", "digested", "version", "results_mark"),
        Index("ix_tables_club", "club", "reported", "version"),
    )

    code: Mapped[str] = mapped_column(String(6), primary_key=True)
    game: Mapped[str] = mapped_column(String(20))
    settings: Mapped[dict[str, Any]] = mapped_column(JSON)
    rulebook: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    seed: Mapped[int] = mapped_column(BigInteger)
    #: The checksum of `game`, `settings`, `rulebook` and `seed`. See `models.database.checksum`.
    checksum: Mapped[int | None] = mapped_column(BigInteger)
    #: Goes up with every change to the log, the seats or this row. It is 0 until an import is complete.
    version: Mapped[int]
    host_key: Mapped[str] = mapped_column(String(64))
    locked: Mapped[bool]
    address: Mapped[str | None] = mapped_column(String(64))
    next_code: Mapped[str | None] = mapped_column(String(6))
    #: A hash of the request that opened the table, so that sending the request twice opens one table.
    opened_by: Mapped[str | None] = mapped_column(String(64), index=True, unique=True)
    #: A keyed hash of the network address that opened the table.
    opened_from: Mapped[str | None] = mapped_column(String(32), index=True)
    created: Mapped[datetime]
    changed: Mapped[datetime] = mapped_column(index=True)
    #: The table's `Digest`. It is rebuilt when `digested`, the version that it describes, is behind.
    digest: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    digest_checksum: Mapped[int | None] = mapped_column(BigInteger)
    digested: Mapped[int] = mapped_column(server_default="0")
    #: A checksum of the results in the digest, or 0 while there are none.
    results_mark: Mapped[int] = mapped_column(BigInteger, server_default="0")
    zone: Mapped[str | None] = mapped_column(String(64))
    club: Mapped[str | None] = mapped_column(String(6))
    #: The version of this table whose results its club has taken in.
    reported: Mapped[int] = mapped_column(server_default="0")
    dealt: Mapped[bool] = mapped_column(server_default=false())
    members: Mapped[dict[str, int] | None] = mapped_column(JSON(none_as_null=True))
    reopened: Mapped[datetime | None]
    undated: Mapped[int] = mapped_column(server_default="0")
    played_on: Mapped[date | None]
    event: Mapped[int | None]
    attempt: Mapped[bool] = mapped_column(server_default=false())
    #: The table is an attempt at a rally that is still open, so not even the server's owner has it listed.
    unlisted: Mapped[bool] = mapped_column(server_default=false())


class EntryRow(Base):
    """One entry of a table's log. `rules.log_json` gives the form of `record`."""

    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("code", "action_id"),)

    code: Mapped[str] = mapped_column(ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    action_id: Mapped[str | None] = mapped_column(_user_text(128))
    record: Mapped[dict[str, Any]] = mapped_column(JSON)
    checksum: Mapped[int | None] = mapped_column(BigInteger)
    logged: Mapped[datetime]


class SeatRow(Base):
    """One phone's seat at a table. `models.table.table.Seat` describes the columns."""

    __tablename__ = "seats"

    code: Mapped[str] = mapped_column(ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)
    #: A hash of the phone's cookie, so that a copy of the database lets nobody in.
    phone: Mapped[str] = mapped_column(String(64), primary_key=True, index=True)
    host: Mapped[bool]
    cars: Mapped[list[str]] = mapped_column(JSON)
    wants: Mapped[str | None] = mapped_column(String(10))
    refused: Mapped[str | None] = mapped_column(String(10))
    lost: Mapped[list[str] | None] = mapped_column(JSON)
    guarded: Mapped[list[str] | None] = mapped_column(JSON)
    removed: Mapped[int | None]


class TrackRow(Base):
    """One track that was saved from a game's editor."""

    __tablename__ = "tracks"

    id: Mapped[str] = mapped_column(String(20), primary_key=True)
    game: Mapped[str | None] = mapped_column(String(20))
    phone: Mapped[str] = mapped_column(String(64), index=True)
    #: The server's owner saved the track, so it is offered to every host.
    shared: Mapped[bool]
    track: Mapped[dict[str, Any]] = mapped_column(JSON)
    checksum: Mapped[int | None] = mapped_column(BigInteger)


class ClubRow(Base):
    __tablename__ = "clubs"

    code: Mapped[str] = mapped_column(String(6), primary_key=True)
    #: Goes up with every change to the club, its results or its devices.
    version: Mapped[int]
    keeper_key: Mapped[str] = mapped_column(String(64))
    #: The code of the club's latest club night, which that night's QR code holds.
    night_code: Mapped[str | None] = mapped_column(String(6), index=True)
    #: A copy of the club's name, so that lists need not read `book`.
    name: Mapped[str] = mapped_column(_user_text(60))
    #: The club's members, its seasons, its events and its latest club night.
    book: Mapped[dict[str, Any]] = mapped_column(JSON)
    checksum: Mapped[int | None] = mapped_column(BigInteger)
    opened_by: Mapped[str | None] = mapped_column(String(64), index=True, unique=True)
    opened_from: Mapped[str | None] = mapped_column(String(32))
    changed: Mapped[datetime]


class ClubResultRow(Base):
    __tablename__ = "club_results"

    club: Mapped[str] = mapped_column(ForeignKey("clubs.code", ondelete="CASCADE"), primary_key=True)
    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    record: Mapped[dict[str, Any]] = mapped_column(JSON)
    checksum: Mapped[int | None] = mapped_column(BigInteger)


class ClubDeviceRow(Base):
    __tablename__ = "club_devices"

    club: Mapped[str] = mapped_column(ForeignKey("clubs.code", ondelete="CASCADE"), primary_key=True)
    phone: Mapped[str] = mapped_column(String(64), primary_key=True, index=True)
    keeper: Mapped[bool]
    member: Mapped[int | None]
