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
                  hand: [5D, 6C, 6S, AS]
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
                cards: [AS]
                kind: single
                legal: [[], [5D], [6C], [6S], [AS]]
                reason: The next player has one card left, so AS, your highest, gives them the least chance to go out.
                candidates:
                  - { cards: [AS], win_chance: 0.164, expected_place: 2.38, expected_penalty: 1.96, rollouts: 256 }
                  - { cards: [5D], win_chance: 0.071, expected_place: 1.97, expected_penalty: 2.79, rollouts: 80 }
                strategy: search
                seed: 1
                stats: { threads: 1, time_us: 1625, cpu_us: 1625, rollouts: 480 }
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
                cards: [3C, 6H]
                reason: Handing on 3C 6H cuts your hand from 8 plays to 6, and keeps your straight 6S 7D 8C 9S TD.
                candidates:
                  - { cards: [3C, 6H], win_chance: 0.089, expected_place: 2.86, expected_penalty: 9.07, rollouts: 421 }
                strategy: search
                seed: 1
                stats: { threads: 1, time_us: 17000, cpu_us: 17000, rollouts: 2028 }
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
