  /v1/hearts/pass:
    post:
      tags: [Hearts]
      operationId: adviseHeartsPass
      summary: Choose three cards to pass
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/HeartsPassRequest' }
            example: { hand: 2C 7C KC 4D 9D AD 3H 8H QH 2S QS KS AS, pass_direction: left, seed: 1 }
      responses:
        '200':
          description: The pass, and the others that were tried.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/HeartsPassReply' }
              example:
                cards: [QS, KS, AS]
                reason: Passing QS, KS and AS gives away QS and its 13 points, and keeps 1 low spade to play when spades are led.
                candidates:
                  - { cards: [QS, KS, AS], expected_points: 4.9, moon_chance: 0, moon_risk: 0.03, rollouts: 1400 }
                  - { cards: [QH, QS, AS], expected_points: 6.1, moon_chance: 0, moon_risk: 0.03, rollouts: 1400 }
                seed: 1
                stats: { threads: 1, time_us: 21000, cpu_us: 21000, rollouts: 8000 }
        default: { $ref: '#/components/responses/Problem' }
  /v1/hearts/play:
    post:
      tags: [Hearts]
      operationId: adviseHeartsPlay
      summary: Choose a card to play
      description: |
        The asking player is on turn and is seat 0; the others follow in playing order. Send either
        `plays`, or a snapshot: `trick`, with `taken` or `hearts_broken`. `plays` gives the best
        advice, because it shows who is out of which suit. An account that no real deal fits is a
        422 that names the card or the count.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: '#/components/schemas/HeartsPlayRequest' }
            examples:
              history:
                summary: Every card of the deal so far
                value:
                  hand: 7C 4D 9D AD 3H 8H QH 3S 4S 9S KS AS
                  plays: 2C KC AC 5C 5S JS 2S
                  passed: QS AH KD
                  received: KC 9S 3H
                  pass_direction: left
                  scores: [12, 30, 25, 11]
                  seed: 1
              snapshot:
                summary: Only the current trick, with a textbook strategy
                value:
                  hand: [3S, 4S, QS, KS, AS, 9D]
                  trick: [5S, 7H, 2S]
                  hearts_broken: true
                  strategy: lowest_duck
              taken:
                summary: A snapshot with each seat's won cards, under house rules
                value:
                  hand: 7C 4D 9D JD 3H 8H QH 3S 4S 9S KS AS
                  trick: []
                  taken: [2C 5C 9C AC, [], [], []]
                  rules: { jack_of_diamonds: true, moon: subtract }
                  level: 6
      responses:
        '200':
          description: The card, and an estimate for each legal one.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/HeartsPlayReply' }
              example:
                status: playing
                card: AS
                legal: [3S, 4S, 9S, KS, AS]
                reason: You play last and the trick holds no points, so AS goes safely while QS is still out.
                candidates:
                  - { card: AS, expected_points: 4.1, moon_chance: 0.004, moon_risk: 0.03, rollouts: 830 }
                  - { card: 9S, expected_points: 5.6, moon_chance: 0.002, moon_risk: 0.03, rollouts: 830 }
                seed: 1
                stats: { threads: 1, time_us: 3400, cpu_us: 3400, rollouts: 2000 }
        default: { $ref: '#/components/responses/Problem' }
