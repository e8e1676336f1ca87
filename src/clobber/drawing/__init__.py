"""Pictures of positions: one list of shapes, written as SVG or as TikZ."""
