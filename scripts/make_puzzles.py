"""Rebuild the puzzles that ship. The result is the same on every machine."""

from clobber.coach.generator import generate
from clobber.coach.puzzles import FILE, write_puzzles

if __name__ == "__main__":
    found = generate()
    FILE.write_text(write_puzzles(found))
    print(f"{FILE.name}: {len(found)} puzzles")
