openapi: 3.1.0
info:
  title: Siasat
  version: 0.1.0
  summary: A brain for any game, over HTTP.
  description: |
    Best moves for Nine Men's Morris, sudoku in two and three dimensions, paths for NPCs, and
    advice for Hearts and Big Two, with refereed games and benchmark runs.

    A body is JSON whatever its `Content-Type`. `null` means absent, and `3.0` is 3. Names, cards
    and moves are read in any letter case. An unknown field is refused, and nothing is clamped in
    silence. A sound question with a negative answer is a 200 with a `status`.
  license: { name: MIT, identifier: MIT }
servers:
  - url: /
security:
  - {}
  - playKey: []
tags:
  - { name: Morris, description: Nine Men's Morris. }
  - { name: Sudoku, description: Flat and 3D sudoku. }
  - { name: Paths, description: Paths on a grid that the request carries. }
  - { name: Maps, description: Stored maps and paths on them. }
  - { name: Hearts, description: Advice for Hearts. }
  - { name: Big Two, description: Advice for Big Two. }
  - { name: Games, description: Refereed games and their logs. }
  - { name: Benchmarks, description: Experiments that run in the background. }
  - { name: Service, description: The daemon itself. }
