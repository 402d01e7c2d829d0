    SudokuGridInput:
      description: >-
        One character a cell (1-9, then A onward; `.`, `0`, `_`, `*` or `-` for a blank), a grid as
        people paste it, or an array of rows. A row is a string, or an array of symbols, numbers
        and nulls.
      oneOf:
        - type: string
        - type: array
          items:
            type: [string, integer, array, 'null']
            items: { type: [string, integer, 'null'] }
    SudokuLayoutInput:
      description: >-
        A layout's name, or cells and groups of your own. Without it, a classic layout is inferred
        from the puzzle's size.
      oneOf:
        - type: string
        - type: object
          required: [groups]
          properties:
            symbols:
              type: integer
              minimum: 2
              maximum: 32
              description: By default, the size of the first group.
            cells:
              type: integer
              minimum: 2
              maximum: 2048
              description: By default, one more than the highest cell in a group.
            groups:
              type: array
              maxItems: 2048
              description: Each lists as many cells as there are symbols, counted from 0.
              items: { type: array, items: { type: integer } }
    SudokuCandidate:
      type: object
      required: [cell, symbol]
      properties:
        cell: { type: integer, description: Counted from 0. }
        symbol: { type: string, description: '1-9, then A onward.' }
    SudokuConflicts:
      type: array
      description: Each given that has the same symbol as another in one of its groups.
      items: { $ref: '#/components/schemas/SudokuCandidate' }
    SudokuAlgorithm:
      type: string
      enum: [fast, deterministic, nondeterministic]
      default: fast
      description: >-
        `deterministic` is plain backtracking, which finds the lexicographically first solution.
        `nondeterministic` shuffles its cells and symbols from `seed`.
    SudokuCountTo:
      type: integer
      minimum: 1
      maximum: 1000000000
      description: Stop at this many solutions. By default 2, or 1 for the two backtrackers.
    SudokuNodes:
      type: integer
      minimum: 1
      description: A limit on placements tried, past which the status is `timeout`.
    SudokuStats:
      type: object
      description: The engine's work alone.
      required: [threads, time_us, cpu_us, nodes, guesses, backtracks]
      properties:
        threads: { type: integer, description: Threads that took part. }
        time_us: { type: integer }
        cpu_us: { type: integer, description: Of all threads. }
        nodes: { type: integer, description: Placements tried. `fast` does not count what it deduces. }
        guesses: { type: integer, description: Those placements that had an alternative left. }
        backtracks: { type: integer, description: Those placements that were undone. }
    SudokuSolveRequest:
      type: object
      required: [puzzle]
      properties:
        puzzle: { $ref: '#/components/schemas/SudokuGridInput' }
        layout: { $ref: '#/components/schemas/SudokuLayoutInput' }
        algorithm: { $ref: '#/components/schemas/SudokuAlgorithm' }
        count_to: { $ref: '#/components/schemas/SudokuCountTo' }
        list:
          type: integer
          minimum: 0
          maximum: 1000
          default: 0
          description: How many of the solutions found to return. It raises the default `count_to`.
        nodes: { $ref: '#/components/schemas/SudokuNodes' }
        seed: { $ref: '#/components/schemas/Seed' }
        time_ms: { $ref: '#/components/schemas/TimeMs' }
        threads: { $ref: '#/components/schemas/Threads' }
    SudokuSolveReply:
      type: object
      required: [status, solution, count, solutions, conflicts, layout, seed, stats]
      properties:
        status:
          type: string
          enum: [unique, multiple, solved, unsolvable, timeout]
          description: '`solved` means that `count_to` was 1, so no second solution was sought.'
        solution: { type: [string, 'null'], description: The first solution found. }
        count: { type: integer, description: 'Solutions found, up to `count_to`.' }
        solutions:
          type: array
          description: The first `list` of them.
          items: { type: string }
        conflicts: { $ref: '#/components/schemas/SudokuConflicts' }
        layout: { type: string, description: The name of the layout that was used. }
        seed: { $ref: '#/components/schemas/Seed' }
        stats: { $ref: '#/components/schemas/SudokuStats' }
    SudokuBatchReply:
      type: object
      required: [results, layout, seed, stats]
      properties:
        results:
          type: array
          items:
            type: object
            required: [status, solution, line]
            properties:
              status:
                type: string
                enum: [unique, multiple, solved, unsolvable, timeout, invalid]
              solution: { type: [string, 'null'], description: The first solution found. }
              count: { type: integer, description: 'Solutions found, up to `count_to`.' }
              line: { type: integer, description: 'Where the puzzle starts, from 1.' }
              detail: { type: string, description: Why it is `invalid`. }
              conflicts: { $ref: '#/components/schemas/SudokuConflicts' }
        layout: { type: string, description: The name of the layout that was used. }
        seed: { $ref: '#/components/schemas/Seed' }
        stats: { $ref: '#/components/schemas/SudokuStats' }
