import csv
import json
import logging
import sqlite3
import sys
import threading
from dataclasses import asdict, dataclass
from decimal import Decimal
from pathlib import Path

from pydantic import BaseModel


class Tide(BaseModel):
    port: str
    metres: Decimal


@dataclass
class Row:
    port: str


logging.basicConfig(level=logging.INFO, format="%(levelname)s %(name)s %(message)s")
tide = Tide.model_validate_json('{"port": "São Luís", "metres": "5.8"}')
Path("tide.json").write_text(json.dumps(asdict(Row(tide.port))))
csv.writer(sys.stdout, lineterminator="\n").writerow([Path("tide.json").read_text(), tide.metres])
logging.info(sqlite3.connect(":memory:").execute("select 6 * 7").fetchone())
print(threading.Event().wait(0.01), Path(__file__).name)
sys.exit(3)
