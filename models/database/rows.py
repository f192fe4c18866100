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
    """UTC with no zone attached, which is how both databases give it back."""
    return datetime.now(UTC).replace(tzinfo=None)


def _typed(characters: int) -> TypeEngine[str]:
    """For text that people type. A PostgreSQL database in SQL_ASCII would count its bytes."""
    return String(characters).with_variant(Text, "postgresql")


class TableRow(Base):
    __tablename__ = "tables"
    # The owner's page asks about every table, and finds its answers here without reading one.
    __table_args__ = (
        Index("ix_tables_digested", "digested", "version", "results_mark"),
        Index("ix_tables_club", "club", "reported", "version"),
    )

    code: Mapped[str] = mapped_column(String(6), primary_key=True)
    game: Mapped[str] = mapped_column(String(20))
    settings: Mapped[dict[str, Any]] = mapped_column(JSON)
    rulebook: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    seed: Mapped[int] = mapped_column(BigInteger)
    #: Of those four. `models.database.checksum` describes this and the other rows' checksums.
    checksum: Mapped[int | None] = mapped_column(BigInteger)
    #: Goes up with every change to the log, the seats or this row. At 0 a long import is still being written.
    version: Mapped[int]
    host_key: Mapped[str] = mapped_column(String(64))
    locked: Mapped[bool]
    address: Mapped[str | None] = mapped_column(String(64))
    next_code: Mapped[str | None] = mapped_column(String(6))
    #: A hash of the request that opened it, so that sending that twice opens one table.
    opened_by: Mapped[str | None] = mapped_column(String(64), index=True, unique=True)
    #: A keyed hash of the address that opened it.
    opened_from: Mapped[str | None] = mapped_column(String(32), index=True)
    created: Mapped[datetime]
    changed: Mapped[datetime] = mapped_column(index=True)
    #: What history lists show, so that they need no replay. It is rebuilt when its version is behind.
    digest: Mapped[dict[str, Any] | None] = mapped_column(JSON)
    digest_checksum: Mapped[int | None] = mapped_column(BigInteger)
    digested: Mapped[int] = mapped_column(server_default="0")
    #: A checksum of the digest's results, or 0 while it has none.
    results_mark: Mapped[int] = mapped_column(BigInteger, server_default="0")
    #: The time zone of the device that opened it.
    zone: Mapped[str | None] = mapped_column(String(64))
    club: Mapped[str | None] = mapped_column(String(6))
    #: The version whose results the club has.
    reported: Mapped[int] = mapped_column(server_default="0")
    dealt: Mapped[bool] = mapped_column(server_default=false())
    #: These four are described at `models.table.table.Table`.
    members: Mapped[dict[str, int] | None] = mapped_column(JSON(none_as_null=True))
    reopened: Mapped[datetime | None]
    undated: Mapped[int] = mapped_column(server_default="0")
    played_on: Mapped[date | None]


class EntryRow(Base):
    __tablename__ = "entries"
    __table_args__ = (UniqueConstraint("code", "action_id"),)

    code: Mapped[str] = mapped_column(ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    action_id: Mapped[str | None] = mapped_column(_typed(128))
    record: Mapped[dict[str, Any]] = mapped_column(JSON)
    checksum: Mapped[int | None] = mapped_column(BigInteger)
    logged: Mapped[datetime]


class SeatRow(Base):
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
    __tablename__ = "tracks"

    id: Mapped[str] = mapped_column(String(20), primary_key=True)
    game: Mapped[str | None] = mapped_column(String(20))
    phone: Mapped[str] = mapped_column(String(64), index=True)
    #: Saved by the machine's owner, and so offered to every host.
    shared: Mapped[bool]
    track: Mapped[dict[str, Any]] = mapped_column(JSON)
    checksum: Mapped[int | None] = mapped_column(BigInteger)


class ClubRow(Base):
    __tablename__ = "clubs"

    code: Mapped[str] = mapped_column(String(6), primary_key=True)
    #: Goes up with every change to the club, its results or its devices.
    version: Mapped[int]
    keeper_key: Mapped[str] = mapped_column(String(64))
    #: The code in the QR code of its latest night.
    night_code: Mapped[str | None] = mapped_column(String(6), index=True)
    #: Lists show it without reading the rest.
    name: Mapped[str] = mapped_column(_typed(60))
    #: Its members, its seasons and its latest night.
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
