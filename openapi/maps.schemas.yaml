    MapGridFile:
      allOf:
        - $ref: '#/components/schemas/PathGridFields'
        - type: object
          description: The other members of a `GET` reply may be left in.
          properties:
            origin: { $ref: '#/components/schemas/PathPointInput' }
            diagonal: { $ref: '#/components/schemas/PathDiagonal' }
            changes: { $ref: '#/components/schemas/PathChanges' }
    MapTiledFile:
      type: object
      description: An orthogonal or isometric map in Tiled's JSON format.
      required: [layers]
      additionalProperties: true
      properties:
        layers: { type: array, items: { type: object, additionalProperties: true } }
    MapSummary:
      type: object
      required: [id, width, height, origin, diagonal, version, prepared, preparation, created_at, updated_at]
      properties:
        id: { type: string }
        width: { type: integer }
        height: { type: integer }
        origin:
          $ref: '#/components/schemas/PathPoint'
          description: The coordinates of the top-left cell. An infinite Tiled map keeps its own.
        diagonal: { $ref: '#/components/schemas/PathDiagonal' }
        version: { type: integer, description: From 1. Each `PUT` and each `PATCH` adds 1. }
        prepared: { type: boolean, description: Queries are exact either way and faster once it is true. }
        preparation:
          type: string
          enum: [ready, pending, too_large, unloaded]
          description: >-
            `too_large` if it would not fit in `--map-cache-mb`. An `unloaded` map is read and
            prepared at its next use.
        created_at: { type: string, format: date-time }
        updated_at: { type: string, format: date-time }
    MapStored:
      allOf:
        - $ref: '#/components/schemas/MapSummary'
        - type: object
          required: [format]
          properties:
            format: { type: string, enum: [grid, moving_ai, tiled_json, tmx], description: What the body was read as. }
            wall_layer: { type: array, items: { type: string }, description: 'Tiled: the layers that became walls.' }
            wall_property: { type: [string, 'null'], description: 'Tiled: the property that marked walls.' }
            cost_property: { type: [string, 'null'], description: 'Tiled: the property that gave costs.' }
    MapWithGrid:
      allOf:
        - $ref: '#/components/schemas/MapSummary'
        - type: object
          properties:
            grid:
              type: array
              description: 'Row strings: `.` costs 1, `#` is a wall, `2` to `9` are costs.'
              items: { type: string }
            legend:
              type: object
              description: The costs of any other characters; absent if there are none.
              additionalProperties: { type: number }
            changes:
              $ref: '#/components/schemas/PathChanges'
              description: Only on a map with more than 10,000 distinct costs, for the cells that the legend has no room for.
    MapList:
      type: object
      required: [items, next]
      properties:
        items: { type: array, items: { $ref: '#/components/schemas/MapSummary' } }
        next: { type: [string, 'null'], description: The cursor of the next page. }
