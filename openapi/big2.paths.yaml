  /v1/big2/play:
    post:
      tags: [Big Two]
      operationId: playBig2
      summary: Choose a play, or a pass
      description: >-
        The asking player is on turn and is seat 0; the others follow in playing order. Send either
        `history` or a snapshot (`opponent_counts`, with `table` or `opening`). A history tells the
        search more about the hidden hands.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Big2PlayRequest' }
            examples:
              history:
                summary: Every turn so far
                value:
                  hand: 4C 4S 5H 7D 8C 9S TD JH QC KD KH AS 2C
                  history: [3D 3H, [], 6C 6S]
                  seed: 1
              snapshot:
                summary: An ending, with the next player on one card
                value:
                  hand: [5D, 9C, KS]
                  table: [4H]
                  opponent_counts: [1, 6, 4]
                  seed: 1
              house_rules:
                summary: Three players, Taiwanese suits and a reference strategy
                value:
                  players: 3
                  hand: 3C 3D 5S 6H 7D 8C 9S JD JH QS KC AD AH
                  opening: true
                  rules: { suit_order: CDHS, triples: false }
                  strategy: greedy
      responses:
        '200':
          description: The advice.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Big2PlayReply' }
              example:
                status: playing
                cards: [KS]
                kind: single
                legal: [[], [5D], [9C], [KS]]
                reason: Seat 1 has one card left, so KS, your highest, gives it the least chance to go out.
                candidates:
                  - { cards: [KS], win_chance: 0.071, expected_place: 2.1, expected_penalty: 1.74, rollouts: 248 }
                  - { cards: [9C], win_chance: 0.04, expected_place: 2.15, expected_penalty: 1.86, rollouts: 248 }
                strategy: search
                seed: 1
                stats: { threads: 1, time_us: 610, cpu_us: 610, rollouts: 496 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/big2/pass:
    post:
      tags: [Big Two]
      operationId: passBig2
      summary: Choose the cards to hand to the next player
      description: For tables that play with `rules.exchange`.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Big2PassRequest' }
            example:
              hand: 3C 4D 6S 6H 7D 8C 9S TD JH JS KC AD 2H
              rules: { exchange: 2 }
              seed: 1
      responses:
        '200':
          description: The advice.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Big2PassReply' }
              example:
                status: playing
                cards: [3C, 4D]
                reason: Handing on 3C 4D cuts your hand from 8 plays to 6.
                candidates:
                  - { cards: [3C, 4D], win_chance: 0.21, expected_place: 2.2, expected_penalty: 3.1, rollouts: 64 }
                strategy: search
                seed: 1
                stats: { threads: 1, time_us: 2900, cpu_us: 2900, rollouts: 64 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/big2/arrange:
    post:
      tags: [Big Two]
      operationId: arrangeBig2
      summary: Split a hand into plays
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/Big2ArrangeRequest' }
            example:
              hand: 3D 3C 3H 9D 9C 9S KH KS
      responses:
        '200':
          description: The plays.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Big2ArrangeReply' }
              example:
                plays:
                  - { cards: [3D, 3C, 9D, 9C, 9S], kind: full_house }
                  - { cards: [KH, KS], kind: pair }
                  - { cards: [3H], kind: single }
                dragon: false
                stats: { threads: 1, time_us: 1, cpu_us: 1 }
        default: { $ref: '#/components/responses/Problem' }
