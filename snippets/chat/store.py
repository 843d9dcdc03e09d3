"""Each chat is one row of JSON in SQLite, which is written whole or not at all."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

DATABASE = "chat.db"


@dataclass
class Chat:
    # What goes back to the API: system, tools and messages. It never leaves the server.
    history: dict[str, Any] = field(default_factory=dict)
    # What the page shows.
    events: list[dict[str, Any]] = field(default_factory=list)


def load(visitor: str) -> Chat:
    with closing(connect()) as db:
        row = db.execute("SELECT chat FROM chats WHERE visitor = ?", [visitor]).fetchone()
    return Chat(**json.loads(row[0])) if row else Chat()


def save(visitor: str, chat: Chat) -> None:
    with closing(connect()) as db, db:
        db.execute("REPLACE INTO chats VALUES (?, ?)", [visitor, json.dumps(vars(chat))])


def connect() -> sqlite3.Connection:
    db = sqlite3.connect(DATABASE)
    db.execute("CREATE TABLE IF NOT EXISTS chats (visitor TEXT PRIMARY KEY, chat TEXT NOT NULL)")
    return db
