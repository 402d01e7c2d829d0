    NextCursor:
      type: [string, 'null']
      description: The `cursor` of the next page; null on the last.
    GameName: { type: string, enum: [morris, hearts, big2, sudoku] }
    GameStatus: { type: string, enum: [playing, finished] }
    BotOptions:
      type: object
      description: What the game's query takes to steer its engine, such as `level`, `strategy`, `time_ms` or `seed`.
      additionalProperties: true
    GameSeat:
      type: object
      properties:
        name: { type: string, description: Up to 100 bytes. }
        bot: { $ref: '#/components/schemas/BotOptions' }
    GameRules:
      type: object
      description: The `rules` of the game's query. Replies have every default written out.
      additionalProperties: true
    GameSetup:
      type: object
      description: '`position` for Morris; `deals` for card games; `puzzle`, `layout` or `difficulty` for sudoku.'
      properties:
        deals:
          type: array
          description: Each deal is one hand for each seat. Further deals come from the seed.
          maxItems: 500
          items: { type: array, items: { $ref: '#/components/schemas/CardsInput' } }
      additionalProperties: true
    GameMove:
      type: object
      required: [ply, seat, move, at]
      properties:
        ply: { type: integer, description: 'The ply at which it was made, from 0.' }
        seat: { type: integer }
        move: { type: [string, 'null'], description: Null for another seat's passed cards until the game ends. }
        at: { type: string, format: date-time }
    GameResult:
      type: [object, 'null']
      required: [winners, scores, reason]
      properties:
        winners: { type: array, items: { type: integer }, description: Empty for a draw. }
        scores: { type: array, items: { type: number }, description: By seat. In the card games lower is better. }
        reason: { type: string, description: "The game's own, `resignation` or `move_limit`." }
    NewGame:
      type: object
      required: [game]
      properties:
        game: { $ref: '#/components/schemas/GameName' }
        seats:
          type: array
          description: 'Two for Morris, four for Hearts, two to four for Big Two. Sudoku has one and may leave it out.'
          items: { $ref: '#/components/schemas/GameSeat' }
        rules: { $ref: '#/components/schemas/GameRules' }
        setup: { $ref: '#/components/schemas/GameSetup' }
        seed: { $ref: '#/components/schemas/Seed' }
        tags: { type: array, maxItems: 16, items: { type: string } }
        moves:
          type: array
          description: Played so far. A plain string is a move by the first seat that is to move.
          maxItems: 20000
          items:
            oneOf:
              - type: string
              - type: object
                required: [move]
                properties:
                  move: { type: string }
                  seat: { type: integer }
                  ply: { type: integer }
                  at: { type: string, format: date-time }
        result: { $ref: '#/components/schemas/GameResult' }
        id: { type: string, description: An export's old id. The game gets a new one. }
    GameHeading:
      type: object
      required: [id, game, seats, rules, tags, result]
      properties:
        id: { type: string }
        game: { $ref: '#/components/schemas/GameName' }
        seats: { type: array, items: { $ref: '#/components/schemas/GameSeat' } }
        rules: { $ref: '#/components/schemas/GameRules' }
        tags: { type: array, items: { type: string } }
        result: { $ref: '#/components/schemas/GameResult' }
    GameSummary:
      allOf:
        - $ref: '#/components/schemas/GameHeading'
        - type: object
          required: [ply, status, created_at, updated_at]
          properties:
            ply: { type: integer, description: The number of entries in the log; it only rises. }
            status: { $ref: '#/components/schemas/GameStatus' }
            created_at: { type: string, format: date-time }
            updated_at: { type: string, format: date-time }
    GameState:
      description: '`seed` and `setup` appear once the game has ended.'
      allOf:
        - $ref: '#/components/schemas/GameSummary'
        - type: object
          required: [seat, to_move, view, legal_moves, moves]
          properties:
            seat: { type: [integer, 'null'], description: The seat of the token; null for a spectator. }
            to_move: { type: array, items: { type: integer } }
            view:
              anyOf:
                - $ref: '#/components/schemas/MorrisView'
                - $ref: '#/components/schemas/HeartsView'
                - $ref: '#/components/schemas/Big2View'
                - $ref: '#/components/schemas/SudokuView'
            legal_moves:
              type: array
              description: Empty unless this seat is to move. In a game without cards a spectator sees them too.
              items: { type: string }
            choose: { type: integer, description: 'While cards are passed, how many of `legal_moves` to send as one move.' }
            moves: { type: array, items: { $ref: '#/components/schemas/GameMove' } }
            seed: { $ref: '#/components/schemas/Seed' }
            setup: { $ref: '#/components/schemas/GameSetup' }
    CreatedGame:
      allOf:
        - $ref: '#/components/schemas/GameState'
        - type: object
          required: [seat_tokens]
          properties:
            seat_tokens: { type: array, items: { type: [string, 'null'] }, description: By seat; null for a bot. }
    ExportedGame:
      allOf:
        - $ref: '#/components/schemas/GameHeading'
        - type: object
          required: [seed, setup, moves]
          properties:
            seed: { $ref: '#/components/schemas/Seed' }
            setup: { $ref: '#/components/schemas/GameSetup' }
            moves: { type: array, items: { $ref: '#/components/schemas/GameMove' } }
    GameReview:
      type: object
      required: [items, next, cost_unit, seed]
      properties:
        items:
          type: array
          items:
            type: object
            required: [ply, seat, move, best, cost]
            properties:
              ply: { type: integer }
              seat: { type: integer }
              move: { type: string }
              best: { type: string, description: The engine's choice. }
              cost: { type: number, minimum: 0, description: How much worse the move was. }
        next: { $ref: '#/components/schemas/NextCursor' }
        cost_unit: { type: string }
        seed: { $ref: '#/components/schemas/Seed' }
