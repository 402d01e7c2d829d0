    Health:
      type: object
      required: [status, version]
      properties:
        status: { type: string, enum: [ok, ready] }
        version: { type: string }
