components:
  securitySchemes:
    playKey:
      type: http
      scheme: bearer
      description: Needed only when the daemon runs with `--play-key-file`. The admin key serves too.
    adminKey:
      type: http
      scheme: bearer
      description: The key in `--admin-key-file`, or in `admin-key` in the data folder.
  parameters:
    Limit: { name: limit, in: query, description: Items a page., schema: { type: integer, minimum: 1, maximum: 1000, default: 50 } }
    Cursor: { name: cursor, in: query, description: The `next` of the page before., schema: { type: string } }
    GameId: { name: id, in: path, required: true, schema: { type: string } }
    RunId: { name: id, in: path, required: true, schema: { type: string } }
    SeatToken: { name: Seat-Token, in: header, required: true, description: From the game's creation., schema: { type: string } }
    TableFormat:
      name: format
      in: query
      description: '`csv` for a spreadsheet, `text` for a terminal.'
      schema: { type: string, enum: [json, csv, text], default: json }
  responses:
    GameState:
      description: The game, as the seat may know it.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/GameState' }
    Run:
      description: The run as it stands.
      content:
        application/json:
          schema: { $ref: '#/components/schemas/Run' }
          example:
            id: 5f0c1d7e9a3b4c6d8e2f1a0b
            suite: match
            label: null
            params: { game: hearts, deals: 200 }
            seed: 7
            status: queued
            progress: 0
            error: null
            version: 0.1.0
            machine: { cpu: AMD EPYC, cores: 2, vector_path: avx512 }
            created_at: '2026-01-31T09:00:00.000Z'
            started_at: null
            ended_at: null
            rows: []
    Problem:
      description: The request was refused; `detail` says what to change.
      content:
        application/problem+json:
          schema: { $ref: '#/components/schemas/Problem' }
  schemas:
    Problem:
      type: object
      description: An RFC 9457 error.
      required: [type, title, status, code, detail]
      properties:
        type: { type: string }
        title: { type: string }
        status: { type: integer }
        code: { type: string, description: A stable name for this kind of error. }
        detail: { type: string, description: What to change. }
        pointer: { type: string, description: A JSON pointer to the cause. }
        line: { type: integer, description: 'The line of the cause, from 1.' }
    Seed:
      type: integer
      minimum: 0
      maximum: 9007199254740991
      description: Fixes all chance. Without it one is drawn. It is echoed.
    TimeMs:
      type: integer
      minimum: 1
      description: Bounds the engine's work, up to the daemon's `--max-time-ms`.
    Threads:
      type: integer
      minimum: 1
      maximum: 64
      description: A ceiling, 1 by default; idle workers join in.
    Level:
      type: integer
      minimum: 1
      maximum: 10
      description: The bot's strength; 1 loses to a beginner. Without it the bot plays its best.
    Stats:
      type: object
      description: The engine's work alone.
      required: [threads, time_us, cpu_us]
      properties:
        threads: { type: integer, description: Threads that took part. }
        time_us: { type: integer }
        cpu_us: { type: integer, description: Of all threads. }
    Card:
      type: string
      pattern: '^[2-9TJQKA][CDHS]$'
    Cards:
      type: array
      items: { $ref: '#/components/schemas/Card' }
    CardsInput:
      description: An array of cards, or one string split on spaces or commas. `10h` and `Q♠` are read too.
      oneOf:
        - type: string
        - type: array
          items: { type: string }
