  /v1/games:
    post:
      tags: [Games]
      operationId: createGame
      summary: Create a game, or import an exported one
      description: |
        The daemon referees, plays the bots' seats and keeps the log. If bots open a game that has a
        person in it, the reply waits for them. An illegal move refuses the whole request.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/NewGame' }
            examples:
              morris:
                value: { game: morris, seats: [{ name: Ana }, { name: Bot, bot: { level: 3 } }] }
              hearts:
                value:
                  game: hearts
                  seats: [{ name: Ana }, { name: Budi }, { bot: { level: 2 } }, { bot: { strategy: lowest_duck } }]
                  rules: { end_score: 50 }
                  tags: [friday]
              adjourned:
                value: { game: morris, seats: [{ name: Ana }, { name: Budi }], moves: [d6, f4, d2] }
      responses:
        '201':
          description: The public state, and a token for each person's seat. The tokens are shown only here.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/CreatedGame' }
        default: { $ref: '#/components/responses/Problem' }
    get:
      tags: [Games]
      operationId: listGames
      summary: List games, newest first
      security: [{ adminKey: [] }]
      parameters: &game-filters
        - { name: game, in: query, schema: { $ref: '#/components/schemas/GameName' }, example: morris }
        - { name: status, in: query, schema: { $ref: '#/components/schemas/GameStatus' } }
        - { name: tag, in: query, description: Games that have this tag., schema: { type: string } }
        - name: since
          in: query
          description: Games created or imported at or after this RFC 3339 time, or date.
          schema: { type: string }
          example: '2026-01-31T09:00:00Z'
        - { $ref: '#/components/parameters/Limit' }
        - { $ref: '#/components/parameters/Cursor' }
      responses:
        '200':
          description: A page of public facts.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/GameSummary' } }
                  next: { $ref: '#/components/schemas/NextCursor' }
              example: { items: [], next: null }
        default: { $ref: '#/components/responses/Problem' }
  /v1/games/export:
    get:
      tags: [Games]
      operationId: exportGames
      summary: Export finished games, whole
      description: '`POST /v1/games` takes an item back as it is. A page ends early at 50,000 moves.'
      security: [{ adminKey: [] }]
      parameters: *game-filters
      responses:
        '200':
          description: A page of games.
          content:
            application/json:
              schema:
                type: object
                required: [items, next]
                properties:
                  items: { type: array, items: { $ref: '#/components/schemas/ExportedGame' } }
                  next: { $ref: '#/components/schemas/NextCursor' }
              example: { items: [], next: null }
        default: { $ref: '#/components/responses/Problem' }
  /v1/games/{id}:
    parameters:
      - { $ref: '#/components/parameters/GameId' }
    get:
      tags: [Games]
      operationId: getGame
      summary: Read a game as one seat, or as a spectator
      parameters:
        - name: Seat-Token
          in: header
          description: Without it, the reply holds only what is public.
          schema: { type: string }
        - name: ply
          in: query
          description: The state after this many entries of the log.
          schema: { type: integer, minimum: 0 }
          example: 0
        - name: after
          in: query
          description: Wait up to 25 s for a later ply than this one, then answer either way.
          schema: { type: integer, minimum: 0 }
      responses:
        '200': { $ref: '#/components/responses/GameState' }
        default: { $ref: '#/components/responses/Problem' }
    delete:
      tags: [Games]
      operationId: deleteGame
      summary: Delete a game
      security: [{ adminKey: [] }]
      responses:
        '204': { description: It is gone. }
        default: { $ref: '#/components/responses/Problem' }
  /v1/games/{id}/moves:
    post:
      tags: [Games]
      operationId: makeMove
      summary: Make a move
      description: |
        Answered once the move is on the disk and the bots have replied (or after 25 s). The same
        move sent again for the same ply is a 200; another is a 409. Passed cards are accepted at any
        ply of their phase.
      parameters:
        - { $ref: '#/components/parameters/GameId' }
        - { $ref: '#/components/parameters/SeatToken' }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [ply, move]
              properties:
                ply: { type: integer, minimum: 0, description: The `ply` of the state last seen. }
                move:
                  type: string
                  description: |
                    One of `legal_moves`, or `choose` of them joined by spaces; `resign`; or, in a game
                    with one person, `undo`, which goes back to that person's last turn.
            example: { ply: 0, move: d6 }
      responses:
        '200': { $ref: '#/components/responses/GameState' }
        default: { $ref: '#/components/responses/Problem' }
  /v1/games/{id}/hint:
    post:
      tags: [Games]
      operationId: getHint
      summary: Advice for the seat that is to move
      description: The game's own query, asked with what that seat knows. A 409 if it is not to move.
      parameters:
        - { $ref: '#/components/parameters/GameId' }
        - { $ref: '#/components/parameters/SeatToken' }
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/BotOptions' }
            example: { level: 6 }
      responses:
        '200':
          description: The matching query's reply.
          content:
            application/json:
              schema:
                anyOf:
                  - $ref: '#/components/schemas/MorrisBestMoveReply'
                  - $ref: '#/components/schemas/HeartsPlayReply'
                  - $ref: '#/components/schemas/HeartsPassReply'
                  - $ref: '#/components/schemas/Big2PlayReply'
                  - $ref: '#/components/schemas/Big2PassReply'
                  - $ref: '#/components/schemas/SudokuHintReply'
        default: { $ref: '#/components/responses/Problem' }
  /v1/games/{id}/review:
    get:
      tags: [Games]
      operationId: reviewGame
      summary: Each move of a finished game against the engine's choice
      description: |
        In playing order, each from what its seat knew then. Moves that were undone are left out. A
        page ends early rather than outlast `--max-time-ms`.
      parameters:
        - { $ref: '#/components/parameters/GameId' }
        - { name: seat, in: query, description: Only this seat's moves., schema: { type: integer, minimum: 0 } }
        - name: time_ms
          in: query
          description: For each move; 100 by default.
          schema: { $ref: '#/components/schemas/TimeMs' }
          example: 20
        - { name: threads, in: query, schema: { $ref: '#/components/schemas/Threads' } }
        - { name: seed, in: query, description: The game's by default., schema: { $ref: '#/components/schemas/Seed' } }
        - { $ref: '#/components/parameters/Limit' }
        - { $ref: '#/components/parameters/Cursor' }
      responses:
        '200':
          description: A page of moves.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/GameReview' }
              example:
                items: [{ ply: 0, seat: 0, move: a7, best: d6, cost: 14 }]
                next: '1'
                cost_unit: hundredths of a stone
                seed: 7
        default: { $ref: '#/components/responses/Problem' }
