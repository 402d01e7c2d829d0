  /v1/morris/position:
    post:
      tags: [Morris]
      operationId: getMorrisPosition
      summary: Play moves and list the legal ones
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/MorrisPositionQuery' }
            examples:
              sliding:
                summary: A position
                value: { position: WBBWWB.W.WB.WBWBB.BWW.B. w 0 0 }
              lasker:
                summary: Moves from the start of Lasker Morris
                value:
                  moves: [d6, f4, d6-d5]
                  rules: { stones: 10, move_while_placing: true }
      responses:
        '200':
          description: The position after the moves.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MorrisPositionReply' }
              example:
                position: WBBWWB.W.WB.WBWBB.BWW.B. w 0 0
                to_move: white
                phase: moving
                legal_moves: [a4-a1, d5-c5, d5-e5, e4-e3, e4-e5, g4-g1]
                status: playing
                reason: null
        default: { $ref: '#/components/responses/Problem' }
  /v1/morris/best-move:
    post:
      tags: [Morris]
      operationId: getMorrisBestMove
      summary: Choose a move
      description: |
        Deepens until `time_ms`, `depth`, `nodes` or the `level`'s budget is reached, or the result
        is proved. With one thread, a `seed` and a counted budget, the answer is always the same.
      requestBody:
        content:
          application/json:
            schema: { $ref: '#/components/schemas/MorrisBestMoveQuery' }
            examples:
              win:
                summary: A forced win
                value: { position: WWWB.......B.......B.... b 0 0, seed: 1 }
              opponent:
                summary: An opponent for a casual player
                value: { moves: [d6, f4, b4], level: 4 }
              alternatives:
                summary: The three best moves
                value: { moves: [d6, f4], multi_pv: 3, time_ms: 50 }
              textbook:
                summary: A reference algorithm with no aids
                value: { algorithm: negascout, depth: 5, table: false, tablebase: false }
      responses:
        '200':
          description: The move, or the result if the game is over.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/MorrisBestMoveReply' }
              example:
                status: playing
                reason: null
                move: d2-b4
                position_after: WWWB......BB............ w 0 0
                score: 29997
                outcome: { result: win, plies: 3 }
                depth: 1
                pv: [d2-b4, a7-a4, c4-b2xd7]
                lines:
                  - move: d2-b4
                    score: 29997
                    outcome: { result: win, plies: 3 }
                    pv: [d2-b4, a7-a4, c4-b2xd7]
                seed: 1
                stats:
                  threads: 1
                  time_us: 61
                  cpu_us: 60
                  nodes: 54
                  table_hits: 0
                  table_bytes: 6400000
                  tablebase_stones: 4
        default: { $ref: '#/components/responses/Problem' }
