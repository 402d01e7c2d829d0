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
  responses:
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
