  /healthz:
    get:
      tags: [Service]
      operationId: getHealth
      summary: Is the process alive?
      description: Needs no worker, so it answers under any load.
      security: []
      responses:
        '200':
          description: It is.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Health' }
              example: { status: ok, version: 0.1.0 }
        default: { $ref: '#/components/responses/Problem' }
  /readyz:
    get:
      tags: [Service]
      operationId: getReadiness
      summary: Should a balancer send requests here?
      description: A 503 while the daemon shuts down.
      security: []
      responses:
        '200':
          description: It should.
          content:
            application/json:
              schema: { $ref: '#/components/schemas/Health' }
              example: { status: ready, version: 0.1.0 }
        default: { $ref: '#/components/responses/Problem' }
  /openapi.yaml:
    get:
      tags: [Service]
      operationId: getOpenApi
      summary: This document
      security: []
      responses:
        '200':
          description: The API reference.
          content:
            application/yaml:
              schema: { type: string }
        default: { $ref: '#/components/responses/Problem' }
  /metrics:
    get:
      tags: [Service]
      operationId: getMetrics
      summary: Counters and histograms for Prometheus
      security: [{ adminKey: [] }]
      responses:
        '200':
          description: Prometheus's text format.
          content:
            text/plain:
              schema: { type: string }
              example: |
                siasat_queue_depth{lane="long"} 0
        default: { $ref: '#/components/responses/Problem' }
