"""The card game as a script, with one fault to choose: student.py FAULT ALICE BOB."""

import os
import sys
import time

fault, *paths = sys.argv[1:]
hands = []
for path in paths[-2:]:
    with open(path) as file:  # noqa: PTH123 - pathlib would triple the start-up time
        hands.append(file.read().splitlines())

if fault == "hang":
    # Leaves its own and its child's process numbers behind, for a test to see them gone.
    os.fork()
    with open(paths[0], "a") as file:  # noqa: PTH123
        print(os.getpid(), file=file)
    time.sleep(100)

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
    if fault == "cursor":
        places[player] = found + 1
    player = 1 - player

# No two runs have the same process number, and here it shows as white space.
padding = {"space": " ", "erratic": f"{os.getpid():b}".replace("0", " ").replace("1", "\t")}.get(fault, "")
for name, hand in zip(("Alice", "Bob"), hands, strict=True):
    print(f"\n{name}'s cards:{padding}", *hand, sep="\n")
