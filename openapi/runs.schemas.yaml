    SuiteName: { type: string, enum: [morris_search, sudoku_solvers, path_search, match] }
    Suite:
      type: object
      required: [name, measures, parameters]
      properties:
        name: { $ref: '#/components/schemas/SuiteName' }
        measures: { type: string }
        parameters:
          type: array
          items:
            type: object
            required: [name, description, default]
            properties:
              name: { type: string }
              description: { type: string }
              default: { description: Null where there is none. }
    RunSummary:
      type: object
      required: [id, suite, label, params, seed, status, progress, error, version, machine, created_at, started_at, ended_at]
      properties:
        id: { type: string }
        suite: { $ref: '#/components/schemas/SuiteName' }
        label: { type: [string, 'null'] }
        params: { type: object, additionalProperties: true, description: With the defaults written out. }
        seed: { $ref: '#/components/schemas/Seed' }
        status:
          type: string
          enum: [queued, running, finished, cancelled, interrupted, failed]
          description: '`interrupted` means that the daemon stopped first.'
        progress: { type: number, minimum: 0, maximum: 1 }
        error: { type: [string, 'null'], description: Why it failed. }
        version: { type: string, description: Of the Siasat that ran it. }
        machine:
          type: object
          required: [cpu, cores, vector_path]
          properties:
            cpu: { type: string }
            cores: { type: integer }
            vector_path: { type: string }
        created_at: { type: string, format: date-time }
        started_at: { type: [string, 'null'], format: date-time }
        ended_at: { type: [string, 'null'], format: date-time }
    Run:
      allOf:
        - $ref: '#/components/schemas/RunSummary'
        - type: object
          required: [rows]
          properties:
            rows:
              type: array
              description: The table so far. Every row has the same columns.
              items:
                type: object
                additionalProperties: { type: [string, number, 'null'] }
