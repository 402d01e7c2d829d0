  /v1/maps:
    get:
      tags: [Maps]
      operationId: listMaps
      summary: The stored maps, newest first
      security: [{ adminKey: [] }]
      parameters:
        - $ref: '#/components/parameters/Limit'
        - $ref: '#/components/parameters/Cursor'
      responses:
        '200':
          description: One page.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MapList' }
              example: { items: [], next: null }
        default: { $ref: '#/components/responses/Problem' }
  /v1/maps/{id}:
    parameters:
      - &mapId
        name: id
        in: path
        required: true
        description: The caller's own name for the map.
        schema: { type: string, pattern: '^[A-Za-z0-9_-]{1,64}$' }
        example: dungeon
    put:
      tags: [Maps]
      operationId: putMap
      summary: Store or replace a map
      description: >-
        The body is the file itself, of up to 96 MB; its format is told from its first bytes. The
        map may be up to 4096 by 4096. A map that is refused leaves the stored one as it was.
      security: [{ adminKey: [] }]
      parameters:
        - name: diagonal
          in: query
          description: The rule for which the map is prepared, and the default of its queries.
          schema: { $ref: '#/components/schemas/PathDiagonal' }
          example: no_corners
        - name: wall_layer
          in: query
          description: >-
            Tiled: a layer whose tiles are walls, by name or as `Group/Layer`; a group stands for
            all of its layers. May repeat. With neither this nor `wall_property`, layers and a
            property with usual names (`collision`, `collides`, `walls`, `ge_collide`...) are used.
          schema: { type: array, items: { type: string } }
        - name: wall_property
          in: query
          description: 'Tiled: tiles and layers for which this property is true are walls.'
          schema: { type: string }
        - name: cost_property
          in: query
          description: 'Tiled: the property of tiles or layers that gives costs. The topmost counts.'
          schema: { type: string }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              anyOf:
                - $ref: '#/components/schemas/MapGridFile'
                - $ref: '#/components/schemas/MapTiledFile'
            examples:
              grid:
                summary: A grid
                value: { grid: ['..#..', '..#~.', '.....'], legend: { '~': 2.5 } }
              tiled:
                summary: Tiled JSON
                value:
                  orientation: orthogonal
                  width: 3
                  height: 2
                  layers:
                    - { type: tilelayer, name: Collision, width: 3, height: 2, data: [0, 7, 0, 0, 0, 0] }
          text/plain:
            schema: { type: string, description: A Moving AI `.map` file. }
            example: "type octile\nheight 2\nwidth 3\nmap\n.@.\n...\n"
          application/xml:
            schema: { type: string, description: A Tiled `.tmx` file. }
            example: >-
              <map orientation="orthogonal" width="3" height="2"><layer name="Walls" width="3"
              height="2"><data encoding="csv">0,7,0,0,0,0</data></layer></map>
      responses:
        '200':
          description: The map was replaced.
          content: &mapStored
            application/json:
              schema: { $ref: '#/components/schemas/MapStored' }
              example:
                id: dungeon
                width: 5
                height: 3
                origin: [0, 0]
                diagonal: no_corners
                version: 1
                prepared: false
                preparation: pending
                created_at: '2026-01-31T09:00:00.000Z'
                updated_at: '2026-01-31T09:00:00.000Z'
                format: grid
        '201':
          description: The map is new.
          content: *mapStored
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Maps]
      operationId: getMap
      summary: A map with its grid
      description: '`PUT` takes the reply back as it is, and the path queries take its `grid` and `legend`.'
      parameters:
        - name: grid
          in: query
          description: False leaves the cells out.
          schema: { type: boolean, default: true }
      responses:
        '200':
          description: The latest version.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MapWithGrid' }
              example:
                id: dungeon
                width: 5
                height: 3
                origin: [0, 0]
                diagonal: no_corners
                version: 1
                prepared: true
                preparation: ready
                created_at: '2026-01-31T09:00:00.000Z'
                updated_at: '2026-01-31T09:00:00.000Z'
                grid: ['..#..', '..#a.', '.....']
                legend: { a: 2.5 }
        default: { $ref: '#/components/responses/Problem' }
    patch:
      tags: [Maps]
      operationId: editMap
      summary: Change cells for good
      description: >-
        All of the changes are made or none. The next query is exact on the new map. Edits sent at
        the same time are made one after another; a 409 means that the map was replaced meanwhile
        by one of another size or origin.
      security: [{ adminKey: [] }]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [changes]
              properties:
                changes: { $ref: '#/components/schemas/PathChanges' }
            example:
              changes:
                - { at: [2, 0], cost: 1 }
                - { at: [2, 2], cost: wall }
      responses:
        '200':
          description: The version that the edit made.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MapSummary' }
              example:
                id: dungeon
                width: 5
                height: 3
                origin: [0, 0]
                diagonal: no_corners
                version: 2
                prepared: false
                preparation: pending
                created_at: '2026-01-31T09:00:00.000Z'
                updated_at: '2026-01-31T09:05:00.000Z'
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Maps]
      operationId: deleteMap
      summary: Delete a map
      security: [{ adminKey: [] }]
      responses:
        '204': { description: The map is gone. }
        default: { $ref: '#/components/responses/Problem' }
  /v1/maps/{id}/find:
    parameters: [*mapId]
    post:
      tags: [Maps]
      operationId: findPathOnMap
      summary: The cheapest path on a stored map
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/PathFindFields' }
            example: { start: [0, 0], goal: [4, 0], shape: turns }
      responses:
        '200':
          description: The path, or why there is none.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PathFindReply' }
              example:
                status: found
                reason: null
                cost: 8
                path: [[0, 0], [0, 2], [4, 2], [4, 0]]
                algorithm: astar
                optimal: true
                stats: { threads: 1, time_us: 3, cpu_us: 3, expanded: 11 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/maps/{id}/batch:
    parameters: [*mapId]
    post:
      tags: [Maps]
      operationId: findPathsOnMap
      summary: Many paths on a stored map
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/PathBatchFields' }
            example:
              queries:
                - { start: [0, 0], goal: [4, 0] }
                - { start: [0, 0], goal: [2, 0] }
              shape: none
      responses:
        '200':
          description: A result for each query, all from one version of the map.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PathBatchReply' }
              example:
                results:
                  - { status: found, reason: null, cost: 8 }
                  - { status: no_path, reason: goal_blocked, cost: null }
                status: complete
                algorithm: astar
                optimal: true
                stats: { threads: 1, time_us: 4, cpu_us: 4, expanded: 11 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/maps/{id}/field:
    parameters: [*mapId]
    post:
      tags: [Maps]
      operationId: fieldOnMap
      summary: Costs and directions to goals on a stored map
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/MapFieldFields' }
            example: { goals: [[0, 0]], max_cost: 1, outward: true, crop: true }
      responses:
        '200':
          description: The field.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MapFieldReply' }
              example:
                status: complete
                reason: null
                origin: [0, 0]
                costs: [[0, 1], [1, null]]
                directions: [[[0, 0], [-1, 0]], [[0, -1], null]]
                stats: { threads: 1, time_us: 4, cpu_us: 4, expanded: 4 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/maps/{id}/chase:
    parameters: [*mapId]
    post:
      tags: [Maps]
      operationId: chaseOnMap
      summary: The next steps of chasers on a stored map
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/MapChaseFields' }
            example: { chasers: [[0, 0]], target: [0, 2], steps: 2 }
      responses:
        '200':
          description: Each chaser's next cells.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MapChaseReply' }
              example:
                status: complete
                moves: [[[0, 1], [0, 2]]]
                distances: [0]
                caught: true
                caught_by: 0
                stats: { threads: 1, time_us: 4, cpu_us: 4, expanded: 4 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/path/field:
    post:
      tags: [Paths]
      operationId: field
      summary: Costs and directions to goals, for crowds and movement ranges
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: '#/components/schemas/PathGridFields'
                - $ref: '#/components/schemas/MapFieldFields'
            example: { grid: ['.#', '..'], goals: [[0, 0]] }
      responses:
        '200':
          description: The field.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MapFieldReply' }
              example:
                status: complete
                reason: null
                origin: [0, 0]
                costs: [[0, null], [1, 2]]
                directions: [[[0, 0], null], [[0, -1], [-1, 0]]]
                stats: { threads: 1, time_us: 4, cpu_us: 4, expanded: 4 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/path/chase:
    post:
      tags: [Paths]
      operationId: chase
      summary: The next steps of agents that follow or flee a target
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: '#/components/schemas/PathGridFields'
                - $ref: '#/components/schemas/MapChaseFields'
            example: { grid: ['.....'], chasers: [[0, 0], [1, 0]], target: [4, 0], steps: 2 }
      responses:
        '200':
          description: Each chaser's next cells.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MapChaseReply' }
              example:
                status: complete
                moves: [[[1, 0], [2, 0]], [[2, 0], [3, 0]]]
                distances: [2, 1]
                caught: false
                caught_by: null
                stats: { threads: 1, time_us: 4, cpu_us: 4, expanded: 4 }
        default: { $ref: '#/components/responses/Problem' }
