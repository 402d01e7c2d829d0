  /v1/sudoku/solve:
    post:
      tags: [Sudoku]
      operationId: solveSudoku
      summary: Solve a puzzle, or count its solutions
      description: By default it also proves that there is no second solution.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SudokuSolveRequest' }
            examples:
              classic:
                summary: A 9×9 puzzle
                value:
                  puzzle: '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79'
              cube:
                summary: Three faces of a cube, by random backtracking
                value:
                  puzzle: '..2......2.8..1....1.8....7......673....3..6..4.'
                  layout: three-face-4
                  algorithm: nondeterministic
                  seed: 7
      responses:
        '200':
          description: The outcome, also when there is no solution.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SudokuSolveReply' }
              example:
                status: unique
                solution: '534678912672195348198342567859761423426853791713924856961537284287419635345286179'
                count: 1
                solutions: []
                conflicts: []
                layout: classic-9
                seed: 1
                stats: { threads: 1, time_us: 2, cpu_us: 2, nodes: 0, guesses: 0, backtracks: 0 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/sudoku/batch:
    post:
      tags: [Sudoku]
      operationId: solveSudokuBatch
      summary: Solve a file of puzzles
      description: >-
        The body is the file itself: up to 100,000 puzzles of one layout, in 32 MiB. Each is a
        line, a CSV column or a grid; titles, comments and rules are skipped. A bad puzzle gets the
        status `invalid`, and the others are still solved.
      parameters:
        - name: layout
          in: query
          description: >-
            A layout's name, or your own as JSON text. Without it, a classic layout is inferred from
            the size.
          schema: { type: string }
        - name: algorithm
          in: query
          description: As for one puzzle.
          schema: { $ref: '#/components/schemas/SudokuAlgorithm' }
        - name: count_to
          in: query
          description: As for one puzzle.
          schema: { $ref: '#/components/schemas/SudokuCountTo' }
        - name: nodes
          in: query
          description: For each puzzle.
          schema: { $ref: '#/components/schemas/SudokuNodes' }
        - name: seed
          in: query
          description: Each puzzle is solved with this seed.
          schema: { $ref: '#/components/schemas/Seed' }
        - name: time_ms
          in: query
          description: For the whole file; 2,000 by default. Puzzles not reached are `timeout`.
          schema: { $ref: '#/components/schemas/TimeMs' }
        - name: threads
          in: query
          description: The puzzles are shared among them.
          schema: { $ref: '#/components/schemas/Threads' }
      requestBody:
        required: true
        content:
          text/plain:
            schema: { type: string }
            example: |
              53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
              53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..7
      responses:
        '200':
          description: One result for each puzzle, in the file's order.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SudokuBatchReply' }
              example:
                results:
                  - status: unique
                    solution: '534678912672195348198342567859761423426853791713924856961537284287419635345286179'
                    count: 1
                    line: 1
                  - status: invalid
                    solution: null
                    detail: Found 80 cells; expected 81 for classic-9.
                    line: 2
                layout: classic-9
                seed: 1
                stats: { threads: 1, time_us: 3, cpu_us: 3, nodes: 0, guesses: 0, backtracks: 0 }
        default: { $ref: '#/components/responses/Problem' }
