"""A Parlour that opens a match, takes some keys, and then hangs until it is killed: scorer.py HOME MATCH KEYS."""

import sys
import time
from pathlib import Path

from PySide6.QtWidgets import QApplication

from parlour_desktop.shell.window import MainWindow
from support.user import User

app = QApplication([])
window = MainWindow(Path(sys.argv[1]))
window.show()
window.start([Path(sys.argv[2])])
user = User(window)
user.settle()
user.type(sys.argv[3])
print("typed", flush=True)
time.sleep(120)
