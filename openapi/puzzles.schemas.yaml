    SudokuViewName:
      type: string
      enum: [flat, isometric, net, layers]
      description: >-
        How a layout is put on a page. The default is `net` for six faces, and otherwise the first
        of the layout's `views`.
    SudokuPoint:
      type: array
      description: '`[x, y]`: x runs right and y down, and the side of a cell is 1.'
      items: { type: number }
      minItems: 2
      maxItems: 2
    SudokuPolygon:
      type: array
      description: Four corners, clockwise.
      items: { $ref: '#/components/schemas/SudokuPoint' }
    SudokuDrawing:
      type: object
      description: A finished 2D drawing. No two polygons overlap.
      required: [view, width, height, cells, borders, faces]
      properties:
        view: { $ref: '#/components/schemas/SudokuViewName' }
        width: { type: number, description: 'Of the page, margins included.' }
        height: { type: number, description: 'Of the page, margins included.' }
        cells:
          type: array
          description: By cell number. A cell on a shared edge is drawn once on each of its faces.
          items:
            type: object
            required: [name, polygons, centres, faces]
            properties:
              name: { type: string, description: 'As hints call it: `r3c5`, `front r1c2`.' }
              polygons: { type: array, items: { $ref: '#/components/schemas/SudokuPolygon' } }
              centres:
                type: array
                description: Where to write the symbol in each polygon.
                items: { $ref: '#/components/schemas/SudokuPoint' }
              faces:
                type: array
                description: The index in `faces` of each polygon.
                items: { type: integer }
        borders:
          type: array
          description: The thick lines around blocks, each from one point to another.
          items: { type: array, items: { $ref: '#/components/schemas/SudokuPoint' } }
        faces:
          type: array
          items:
            type: object
            required: [name, polygon, shade, caption]
            properties:
              name: { type: string, description: Empty for a flat layout. }
              polygon: { $ref: '#/components/schemas/SudokuPolygon' }
              shade: { type: integer, description: '0 (lit) to 2, to tell the sides of a cube apart.' }
              caption:
                type: [array, 'null']
                description: The point at which to centre the name; null if there is no room.
                items: { type: number }
    SudokuLayout:
      type: object
      required: [name, description, form, symbols, cells, views, groups]
      properties:
        name: { type: string }
        description: { type: string, description: One sentence for a player. }
        form:
          type: string
          enum: [flat, tiles, shared_edges, solid]
          description: On `tiles`, lines bend over edges. With `shared_edges`, each face is a sudoku.
        symbols: { type: integer, description: 'How many: 1-9, then A onward.' }
        cells: { type: integer, description: How many. }
        views: { type: array, items: { $ref: '#/components/schemas/SudokuViewName' } }
        groups:
          type: array
          description: The cells of each group, which holds every symbol once.
          items: { type: array, items: { type: integer } }
        group_names:
          type: array
          description: What hints call each group. Left out of the list.
          items: { type: string }
        drawing: { $ref: '#/components/schemas/SudokuDrawing' }
    SudokuRenderRequest:
      type: object
      required: [puzzle]
      properties:
        puzzle: { $ref: '#/components/schemas/SudokuGridInput' }
        layout: { $ref: '#/components/schemas/SudokuLayoutInput' }
        solution:
          description: A full or partial grid to draw in a second colour, or `true` to solve the puzzle.
          oneOf:
            - type: boolean
            - $ref: '#/components/schemas/SudokuGridInput'
        view: { $ref: '#/components/schemas/SudokuViewName' }
        time_ms: { $ref: '#/components/schemas/TimeMs' }
        threads: { $ref: '#/components/schemas/Threads' }
    SudokuDifficulty:
      type: string
      enum: [easy, medium, hard, expert, extreme]
      description: Ratings up to 1.5, 2.5, 4.0 and 6.4, and above.
    SudokuRating:
      type: number
      description: Of the hardest technique needed, from 1.0 to 10.0, on Sudoku Explainer's scale.
    SudokuAdviceStats:
      type: object
      description: The engine's work alone.
      required: [threads, time_us, cpu_us]
      properties:
        threads: { type: integer, description: Threads that took part. }
        time_us: { type: integer }
        cpu_us: { type: integer, description: Of all threads. }
    SudokuGenerateRequest:
      type: object
      description: With neither `difficulty` nor `clues`, puzzles are easy, medium or hard as they come.
      properties:
        layout: { $ref: '#/components/schemas/SudokuLayoutInput' }
        difficulty: { $ref: '#/components/schemas/SudokuDifficulty' }
        clues: { type: integer, minimum: 1, description: Exactly so many givens. }
        symmetry:
          type: string
          enum: [none, rotational, mirror]
          default: none
          description: Of the pattern of clues. A cube turns by a third around its nearest corner.
        count: { type: integer, minimum: 1, maximum: 10000, default: 1, description: How many puzzles. }
        seed: { $ref: '#/components/schemas/Seed' }
        time_ms: { $ref: '#/components/schemas/TimeMs' }
        threads: { $ref: '#/components/schemas/Threads' }
    SudokuGenerateReply:
      type: object
      required: [status, puzzles, layout, seed, stats]
      properties:
        status:
          type: string
          enum: [generated, not_found, unsolvable, timeout]
          description: >-
            `not_found` means that no attempt had the difficulty or the clues, and `unsolvable` that
            the layout has no full grid.
        detail: { type: string, description: 'Why some puzzles are missing, and what to change.' }
        puzzles:
          type: array
          description: Those made so far. A seed gives the same ones whatever `count` and `threads` are.
          items:
            type: object
            required: [puzzle, solution, clues, difficulty, rating]
            properties:
              puzzle: { type: string, description: It has exactly one solution. }
              solution: { type: string }
              clues: { type: integer, description: How many cells are given. }
              difficulty: { $ref: '#/components/schemas/SudokuDifficulty' }
              rating: { $ref: '#/components/schemas/SudokuRating' }
        layout: { type: string, description: The name of the layout that was used. }
        seed: { $ref: '#/components/schemas/Seed' }
        stats: { $ref: '#/components/schemas/SudokuAdviceStats' }
    SudokuStep:
      type: object
      required: [technique, rating, text, cells, groups, placements, eliminations]
      properties:
        technique:
          type: string
          description: From the easiest to the hardest.
          enum:
            [last_value, hidden_single, direct_pointing, direct_claiming, direct_hidden_pair, naked_single,
            direct_hidden_triple, pointing, claiming, naked_pair, x_wing, hidden_pair, naked_triple, swordfish,
            hidden_triple, skyscraper, kite, turbot_fish, xy_wing, xyz_wing, unique_rectangle, unique_loop,
            naked_quad, jellyfish, hidden_quad, three_strong_links, wxyz_wing, bug, four_strong_links,
            vwxyz_wing, x_cycle, y_cycle, uvwxyz_wing, x_chain, cycle, chain, tuvwxyz_wing, nishio,
            forcing_chains, dynamic_forcing_chains, dynamic_forcing_chains_plus, trial_and_error]
        rating: { type: number, description: Of this step. }
        text: { type: string, description: 'The reasoning, for a player. `r3c5` is row 3, column 5.' }
        cells: { type: array, items: { type: integer }, description: The cells to highlight. }
        groups:
          type: array
          items: { type: integer }
          description: The groups to highlight, as indexes into the layout's `groups`.
        placements: { type: array, items: { $ref: '#/components/schemas/SudokuCandidate' } }
        eliminations: { type: array, items: { $ref: '#/components/schemas/SudokuCandidate' } }
    SudokuNotUniqueReason:
      type: string
      enum: [multiple, unsolvable]
      description: Given with the status `not_unique`.
    SudokuRateRequest:
      type: object
      required: [puzzle]
      properties:
        puzzle: { $ref: '#/components/schemas/SudokuGridInput' }
        layout: { $ref: '#/components/schemas/SudokuLayoutInput' }
        time_ms: { $ref: '#/components/schemas/TimeMs' }
        threads: { $ref: '#/components/schemas/Threads' }
    SudokuRateReply:
      type: object
      required: [status, rating, difficulty, steps, layout, stats]
      properties:
        status: { type: string, enum: [rated, not_unique, timeout] }
        rating:
          description: Null unless the puzzle was rated.
          oneOf: [{ $ref: '#/components/schemas/SudokuRating' }, { type: 'null' }]
        difficulty:
          description: Null unless the puzzle was rated.
          oneOf: [{ $ref: '#/components/schemas/SudokuDifficulty' }, { type: 'null' }]
        steps:
          type: array
          description: The whole way to the solution, or as far as there was time for.
          items: { $ref: '#/components/schemas/SudokuStep' }
        reason: { $ref: '#/components/schemas/SudokuNotUniqueReason' }
        conflicts: { $ref: '#/components/schemas/SudokuConflicts' }
        layout: { type: string, description: The name of the layout that was used. }
        stats: { $ref: '#/components/schemas/SudokuAdviceStats' }
    SudokuHintRequest:
      type: object
      required: [puzzle]
      properties:
        puzzle: { $ref: '#/components/schemas/SudokuGridInput' }
        layout: { $ref: '#/components/schemas/SudokuLayoutInput' }
        progress:
          description: The player's grid, with or without the givens.
          $ref: '#/components/schemas/SudokuGridInput'
        candidates:
          type: array
          description: The player's notes, a string of symbols for each cell. Empty or null for none.
          items: { type: [string, 'null'] }
        level: { type: integer, minimum: 1, maximum: 10, description: Accepted as for a bot. Hints are always right. }
        seed:
          description: Accepted as for a bot. Hints involve no chance.
          $ref: '#/components/schemas/Seed'
        time_ms: { $ref: '#/components/schemas/TimeMs' }
        threads: { $ref: '#/components/schemas/Threads' }
    SudokuHintReply:
      type: object
      required: [status, mistakes, steps, layout, stats]
      properties:
        status: { type: string, enum: [hint, mistakes, complete, not_unique, timeout] }
        mistakes:
          type: array
          description: While there are any, there are no steps.
          items:
            type: object
            required: [cell, symbol, kind, text]
            properties:
              cell: { type: integer }
              symbol: { type: string, description: 'The wrong entry, or the one that the notes lack.' }
              kind: { type: string, enum: [wrong_symbol, missing_candidate] }
              text: { type: string, description: A sentence for the player. }
        steps:
          type: array
          description: Up to the next placement.
          items: { $ref: '#/components/schemas/SudokuStep' }
        reason: { $ref: '#/components/schemas/SudokuNotUniqueReason' }
        conflicts: { $ref: '#/components/schemas/SudokuConflicts' }
        layout: { type: string, description: The name of the layout that was used. }
        stats: { $ref: '#/components/schemas/SudokuAdviceStats' }
    SudokuView:
      type: object
      description: >-
        A game of sudoku. Its `setup` is a `puzzle` and `layout`, or the `layout`, `difficulty`,
        `clues` and `symmetry` of one to generate. It goes on until it is solved, or under the rule
        `end_when_full` until no cell is empty.
      required: [layout, puzzle, progress, empty_cells, conflicts]
      properties:
        layout: { $ref: '#/components/schemas/SudokuLayoutInput' }
        puzzle: { type: string, description: The givens. }
        progress: { type: string, description: The givens and the player's entries. }
        empty_cells: { type: integer, description: How many are left. }
        conflicts:
          type: array
          description: Each symbol of `progress` that is twice in one of its groups.
          items: { $ref: '#/components/schemas/SudokuCandidate' }
        solution: { type: string, description: Only once the game has ended. }
