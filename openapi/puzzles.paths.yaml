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
