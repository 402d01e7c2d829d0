  /v1/path/find:
    post:
      tags: [Paths]
      operationId: findPath
      summary: The cheapest path on a grid
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: '#/components/schemas/PathGridFields'
                - $ref: '#/components/schemas/PathFindFields'
            examples:
              walls:
                summary: Round a wall
                value: { grid: ['..#.', '..#.', '....'], start: [0, 0], goal: [3, 0] }
              terrain:
                summary: Terrain costs, with diagonal steps
                value:
                  grid: ['.~~~.', '.~T~.', '=====']
                  legend: { '~': 5, T: wall, '=': 0.5 }
                  start: [0, 0]
                  goal: [4, 0]
                  diagonal: no_corners
                  shape: turns
              unit:
                summary: A large unit heads for the nearer exit, past a closed door
                value:
                  grid: ['......', '......', '......', '......']
                  start: [0, 0]
                  goals: [[4, 0], [4, 2]]
                  agent_size: 2
                  changes: [{ at: [3, 0], cost: wall }]
                  closest: true
                  shape: smooth
              trace:
                summary: A* step by step, on rows of numbers
                value:
                  grid: [[0, 1, 0], [0, 0, 0]]
                  start: [0, 0]
                  goal: [2, 0]
                  algorithm: astar
                  trace: true
      responses:
        '200':
          description: The path, or why there is none.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PathFindReply' }
              example:
                status: found
                reason: null
                cost: 7
                path: [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2], [3, 2], [3, 1], [3, 0]]
                algorithm: jump_points
                optimal: true
                stats: { threads: 1, time_us: 3, cpu_us: 3, expanded: 2 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/path/batch:
    post:
      tags: [Paths]
      operationId: findPaths
      summary: Many paths on one grid
      requestBody:
        required: true
        content:
          application/json:
            schema:
              allOf:
                - $ref: '#/components/schemas/PathGridFields'
                - $ref: '#/components/schemas/PathBatchFields'
            example:
              grid: ['..#.', '..#.', '....']
              queries:
                - { start: [0, 0], goal: [3, 0] }
                - { start: [0, 0], goal: [2, 0] }
              shape: turns
      responses:
        '200':
          description: A result for each query.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/PathBatchReply' }
              example:
                results:
                  - { status: found, reason: null, cost: 7, path: [[0, 0], [0, 2], [3, 2], [3, 0]] }
                  - { status: no_path, reason: goal_blocked, cost: null, path: [] }
                status: complete
                algorithm: jump_points
                optimal: true
                stats: { threads: 1, time_us: 4, cpu_us: 4, expanded: 2 }
        default: { $ref: '#/components/responses/Problem' }
