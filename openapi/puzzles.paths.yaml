  /v1/sudoku/layouts:
    get:
      tags: [Sudoku]
      operationId: listSudokuLayouts
      summary: List the layouts that have a name
      responses:
        '200':
          description: All of them, without their drawings.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/SudokuLayout' } }
                  next: { type: 'null', description: There is only one page. }
              example:
                items:
                  - name: classic-4
                    description: A 4×4 grid with 2×2 blocks.
                    form: flat
                    symbols: 4
                    cells: 16
                    views: [flat]
                    groups: [[0, 1, 2, 3], [4, 5, 6, 7]]
                next: null
        default: { $ref: '#/components/responses/Problem' }
  /v1/sudoku/layouts/{name}:
    get:
      tags: [Sudoku]
      operationId: getSudokuLayout
      summary: A layout's groups, and where to draw each cell
      parameters:
        - name: name
          in: path
          required: true
          description: A name from the list.
          schema: { type: string }
          example: three-face-4
        - name: view
          in: query
          description: One of the layout's `views`.
          schema: { $ref: '#/components/schemas/SudokuViewName' }
      responses:
        '200':
          description: The layout. The example's arrays are cut short.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SudokuLayout' }
              example:
                name: classic-4
                description: A 4×4 grid with 2×2 blocks.
                form: flat
                symbols: 4
                cells: 16
                views: [flat]
                groups: [[0, 1, 2, 3]]
                group_names: [row 1]
                drawing:
                  view: flat
                  width: 4.5
                  height: 4.5
                  cells:
                    - name: r1c1
                      polygons: [[[0.25, 0.25], [1.25, 0.25], [1.25, 1.25], [0.25, 1.25]]]
                      centres: [[0.75, 0.75]]
                      faces: [0]
                  borders: [[[0.25, 0.25], [4.25, 0.25]]]
                  faces:
                    - name: ''
                      polygon: [[0.25, 0.25], [4.25, 0.25], [4.25, 4.25], [0.25, 4.25]]
                      shade: 0
                      caption: null
        default: { $ref: '#/components/responses/Problem' }
  /v1/sudoku/render:
    post:
      tags: [Sudoku]
      operationId: renderSudoku
      summary: Draw a puzzle as SVG
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SudokuRenderRequest' }
            example:
              puzzle: '..2......2.8..1....1.8....7......673....3..6..4.'
              layout: three-face-4
              solution: true
      responses:
        '200':
          description: A picture to print or embed. Each cell's outline has a `data-cell` attribute.
          content:
            image/svg+xml:
              schema: { type: string }
              example: '<svg xmlns="http://www.w3.org/2000/svg" width="297" height="340">…</svg>'
        default: { $ref: '#/components/responses/Problem' }
  /v1/sudoku/generate:
    post:
      tags: [Sudoku]
      operationId: generateSudoku
      summary: Make puzzles that have exactly one solution
      description: The layout is `classic-9` by default. For a puzzle of the day, send the date as `seed`.
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SudokuGenerateRequest' }
            examples:
              daily:
                summary: A puzzle of the day
                value: { difficulty: hard, symmetry: rotational, seed: 20270101 }
              cubes:
                summary: Three cubes of 20 clues
                value: { layout: three-face-4, clues: 20, count: 3 }
      responses:
        '200':
          description: The puzzles, or why there are none.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SudokuGenerateReply' }
              example:
                status: generated
                puzzles:
                  - puzzle: '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79'
                    solution: '534678912672195348198342567859761423426853791713924856961537284287419635345286179'
                    clues: 30
                    difficulty: easy
                    rating: 1.2
                layout: classic-9
                seed: 1
                stats: { threads: 1, time_us: 160, cpu_us: 160 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/sudoku/rate:
    post:
      tags: [Sudoku]
      operationId: rateSudoku
      summary: Rate a puzzle, and explain its whole solution
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SudokuRateRequest' }
            example:
              puzzle: '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79'
      responses:
        '200':
          description: The rating. The example's steps are cut short.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SudokuRateReply' }
              example:
                status: rated
                rating: 1.2
                difficulty: easy
                steps:
                  - technique: hidden_single
                    rating: 1.2
                    text: In block 2, the only place left for 8 is r1c6.
                    cells: [5]
                    groups: [19]
                    placements: [{ cell: 5, symbol: '8' }]
                    eliminations: []
                layout: classic-9
                stats: { threads: 1, time_us: 250, cpu_us: 250 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/sudoku/hint:
    post:
      tags: [Sudoku]
      operationId: hintSudoku
      summary: Point out a player's mistakes, or explain the next placement
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/SudokuHintRequest' }
            example:
              puzzle: '53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79'
              progress: '534.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79'
      responses:
        '200':
          description: The advice.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/SudokuHintReply' }
              example:
                status: hint
                mistakes: []
                steps:
                  - technique: hidden_single
                    rating: 1.2
                    text: In block 2, the only place left for 8 is r1c6.
                    cells: [5]
                    groups: [19]
                    placements: [{ cell: 5, symbol: '8' }]
                    eliminations: []
                layout: classic-9
                stats: { threads: 1, time_us: 20, cpu_us: 20 }
        default: { $ref: '#/components/responses/Problem' }
