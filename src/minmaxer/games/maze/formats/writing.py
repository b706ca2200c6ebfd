"""A walk drawn into the text of its maze."""

import numpy as np

from minmaxer.games.maze.formats import pictures
from minmaxer.games.maze.formats.characters import ROUTE
from minmaxer.games.maze.model import Kind, Maze
from minmaxer.jit import Array


def marked_lines(maze: Maze, genes: Array, *, ends: bool = True) -> list[str]:
    """The maze with `*` on the walk and, if `ends`, with letters on its start and goals alone."""
    sheet = maze.sheet
    codes = np.array(sheet.lines).view(np.uint32).reshape(sheet.walls.shape)
    floor = "." if sheet.kind == Kind.MOVINGAI or (codes == ord(".")).any() else " "
    stale = ROUTE if sheet.kind == Kind.MOVINGAI and not ends else f"{ROUTE}SEGABsegab"
    before = codes.copy()
    codes[np.isin(codes, list(map(ord, stale))) & ~sheet.walls] = ord(floor)
    codes[sheet.character_at(*maze.places(genes))] = ord(ROUTE)
    if ends:
        usual = "G" if sheet.kind == Kind.MICROMOUSE else "E"
        for places, known in (((maze.start,), "SA"), (maze.goals, f"{usual}EGB")):
            where = sheet.character_at(*np.transpose(places))
            own = np.isin(before[where], list(map(ord, known))) & (sheet.kind != Kind.MOVINGAI)
            codes[where] = np.where(own, before[where], ord(known[0]))
    return list(codes.view(f"U{len(sheet.lines[0])}").ravel().tolist())


def route_file(maze: Maze, genes: Array, ending: str) -> bytes:
    if ending == pictures.ENDING:
        return pictures.route_picture(maze, genes)
    # In a Moving AI map S and G are kinds of ground, so there the ends get a `*` too.
    lines = marked_lines(maze, genes, ends=maze.sheet.kind != Kind.MOVINGAI)
    return "\n".join([*maze.sheet.header, *lines, ""]).encode()
