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
