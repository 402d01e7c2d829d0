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
    MapMovementOptions:
      type: object
      properties:
        diagonal: { $ref: '#/components/schemas/PathDiagonal' }
        agent_size: { $ref: '#/components/schemas/PathAgentSize' }
        changes: { $ref: '#/components/schemas/PathChanges' }
        time_ms: { $ref: '#/components/schemas/TimeMs' }
        threads: { $ref: '#/components/schemas/Threads' }
    MapFieldFields:
      allOf:
        - type: object
          required: [goals]
          properties:
            goals:
              type: array
              description: Each cell leads to the cheapest of them. One on a wall is left out.
              minItems: 1
              maxItems: 10000
              items: { $ref: '#/components/schemas/PathPointInput' }
            max_cost: { type: number, minimum: 0, maximum: 10000000000, description: Dearer cells count as unreachable. }
            outward:
              type: boolean
              default: false
              description: >-
                Gives the cost of walking from a goal to each cell, as a movement range needs. It
                differs only where cells differ in cost. Directions still lead to the goal.
            crop:
              type: boolean
              default: false
              description: Cuts the tables to the rectangle round the cells reached. A reply holds up to 4,194,304 cells.
        - $ref: '#/components/schemas/MapMovementOptions'
    MapFieldReply:
      type: object
      required: [status, reason, origin, costs, directions, stats]
      properties:
        status:
          type: string
          enum: [complete, no_path, timeout]
          description: '`no_path` if every goal is a wall. After a `timeout` the cells that are given are exact.'
        reason: { $ref: '#/components/schemas/PathReason' }
        origin:
          $ref: '#/components/schemas/PathPoint'
          description: The point that `costs[0][0]` stands for.
        costs:
          type: array
          description: '`costs[y][x]`, null where unreachable.'
          items: { type: array, items: { type: [number, 'null'] } }
        directions:
          type: array
          description: '`directions[y][x]` is the step `[dx, dy]` toward the goal: `[0, 0]` on one, null where unreachable.'
          items:
            type: array
            items: { type: [array, 'null'], items: { type: integer, minimum: -1, maximum: 1 }, minItems: 2, maxItems: 2 }
        stats: { $ref: '#/components/schemas/PathStats' }
    MapChaseFields:
      allOf:
        - type: object
          required: [chasers, target]
          properties:
            chasers:
              type: array
              description: Where they stand; no two may overlap.
              minItems: 1
              maxItems: 2000
              items: { $ref: '#/components/schemas/PathPointInput' }
            target: { $ref: '#/components/schemas/PathPointInput' }
            steps: { type: integer, minimum: 1, maximum: 10000, default: 1, description: 'Up to 1,000,000 for all chasers together.' }
            flee: { type: boolean, default: false, description: They move away from the target instead. }
        - $ref: '#/components/schemas/MapMovementOptions'
    MapChaseReply:
      type: object
      required: [status, moves, distances, caught, caught_by, stats]
      properties:
        status: { type: string, enum: [complete, timeout], description: After a `timeout` the moves hold fewer steps. }
        moves:
          type: array
          description: For each chaser, its cell after each step; one that waits repeats its cell. No two overlap, swap or cross.
          items: { type: array, items: { $ref: '#/components/schemas/PathPoint' } }
        distances:
          type: array
          description: The cost from each chaser's last cell to the target; null for one with no path, which stays where it is.
          items: { type: [number, 'null'] }
        caught: { type: boolean, description: A chaser covers the target after the last step. }
        caught_by: { type: [integer, 'null'], description: Its index. }
        stats: { $ref: '#/components/schemas/PathStats' }
