"""The card game as a student might write it, with one fault to choose: student.py FAULT ALICE BOB."""

import os
import sys
import time

fault, *paths = sys.argv[1:]
hands = []
for path in paths[-2:]:
    with open(path) as file:  # noqa: PTH123 - pathlib would triple the start-up time
        hands.append(file.read().splitlines())
sys.stdout.reconfigure(newline="\r\n" if fault == "crlf" else None)

if fault == "empty-hand" and not all(hands):
    os.abort()
if fault == "hang":
    # Leaves its own and its child's process numbers behind, for a test to see them gone.
    os.fork()
    with open(paths[0], "a") as file:  # noqa: PTH123
        print(os.getpid(), file=file)
    time.sleep(100)
while fault == "flood":
    print("Alice picked matching card h 3")

player, places = 0, [0, 0]
while True:
    mine, theirs = hands[player], hands[1 - player]
    searched = theirs[:-1] if fault == "tail" else theirs
    found = next((at for at in range(places[player], len(mine)) if mine[at] in searched), None)
    if found is None:
        break
    card = mine[found]
    print(("Alice", "Bob")[player], "picked matching card", card)
    for hand in hands:
        hand.remove(card)
        while fault == "every-copy" and card in hand:
            hand.remove(card)
    if fault == "cursor":
        places[player] = found + 1
    while fault == "loop" and len(mine) > 2:
        time.sleep(0.01)
    if fault == "all-match" and not mine and not theirs:
        os.abort()
    player = 1 - player

for name, hand in zip(("Alice", "Bob"), hands, strict=True):
    print("\n" * (fault != "blank-line") + f"{name}'s cards:" + " " * (fault == "space"), *hand, sep="\n")
sys.exit(3 if fault == "status" else 0)
