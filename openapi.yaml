openapi: 3.1.0
info:
  title: life-server
  description: |-
    Conway's Game of Life, and every other two-state rule on the 3×3 block, over HTTP.

    New response fields and new `code` or `algorithm` values may appear. Every integer in an answer is within ±(2^53 - 1). In a request, `null` is the same as absent, keywords are read in any letter case, and a plain field may be in the query or in the body, but not in both. The query parameter `_` is ignored.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.1.0
paths:
  /step:
    get:
      tags:
      - step
      summary: Step a board that a URL names
      description: As `POST /step` with only a query. The answer may be cached, unless it uses `from`.
      operationId: get_step
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: generations
        in: query
        description: How far to go from the board sent. 0 returns that board as it was read. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: every
        in: query
        description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: start
        in: query
        description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: last_only
        in: query
        description: Return only the last board. Not together with `every` or `start`.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
      - name: algorithm
        in: query
        description: All give the same boards. The three classic ones need a finite world and a two-state rule, and `hashlife` the plane and a range of 1.
        required: false
        schema:
          type: string
          enum:
          - auto
          - copy
          - in-place
          - neighbor-count
          - bitwise
          - hashlife
      - name: fps
        in: query
        description: The frames a second of a GIF. Default 12.5.
        required: false
        schema:
          type: number
          maximum: 50
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      responses:
        '200':
          description: The boards, or what `Accept` chooses
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Warning:
              schema:
                type:
                - string
                - 'null'
              description: The `warnings` of an answer that is not JSON
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Boards'
        '304':
          description: '`If-None-Match` names this answer'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
    post:
      tags:
      - step
      summary: Step a board
      description: |-
        Returns the boards that follow the one sent. The same request always gives the same boards.

        Besides a JSON object, the body may be a bare JSON array, which is `board`, or a pattern file
        or a PNG, which is `text`, also as a form's upload. The other fields then go in the query. The
        content decides, not `Content-Type`, and gzip is read.

        `Accept` chooses the answer: JSON; NDJSON, a board a line as it is computed, where a failure
        midway is a last line `{"error": problem}`; the last board as a file, CSV, PNG or SVG; or
        the boards as a GIF animation or a numpy array of (boards, height, width).
      operationId: step
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: generations
        in: query
        description: How far to go from the board sent. 0 returns that board as it was read. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: every
        in: query
        description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: start
        in: query
        description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: last_only
        in: query
        description: Return only the last board. Not together with `every` or `start`.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
      - name: algorithm
        in: query
        description: All give the same boards. The three classic ones need a finite world and a two-state rule, and `hashlife` the plane and a range of 1.
        required: false
        schema:
          type: string
          enum:
          - auto
          - copy
          - in-place
          - neighbor-count
          - bitwise
          - hashlife
      - name: fps
        in: query
        description: The frames a second of a GIF. Default 12.5.
        required: false
        schema:
          type: number
          maximum: 50
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StepRequest'
          text/plain:
            schema:
              type: string
            example: bo$2bo$3o!
      responses:
        '200':
          description: The boards
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Warning:
              schema:
                type:
                - string
                - 'null'
              description: The `warnings` of an answer that is not JSON
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Boards'
            application/x-ndjson:
              schema:
                allOf:
                - type: string
                - required:
                  - is
                  properties:
                    is:
                      type: 'null'
                - required:
                  - is
                  properties:
                    is:
                      type: boolean
                description: The rest keeps this out of the type that is generated for a JSON answer.
            text/plain:
              schema:
                allOf:
                - type: string
                - required:
                  - is
                  properties:
                    is:
                      type: 'null'
                - required:
                  - is
                  properties:
                    is:
                      type: boolean
                description: The rest keeps this out of the type that is generated for a JSON answer.
            image/png:
              schema:
                allOf:
                - $ref: '#/components/schemas/Binary'
                - required:
                  - is
                  properties:
                    is:
                      type: 'null'
                - required:
                  - is
                  properties:
                    is:
                      type: boolean
                description: The rest keeps this out of the type that is generated for a JSON answer.
            image/gif:
              schema:
                allOf:
                - $ref: '#/components/schemas/Binary'
                - required:
                  - is
                  properties:
                    is:
                      type: 'null'
                - required:
                  - is
                  properties:
                    is:
                      type: boolean
                description: The rest keeps this out of the type that is generated for a JSON answer.
            application/x-npy:
              schema:
                allOf:
                - $ref: '#/components/schemas/Binary'
                - required:
                  - is
                  properties:
                    is:
                      type: 'null'
                - required:
                  - is
                  properties:
                    is:
                      type: boolean
                description: The rest keeps this out of the type that is generated for a JSON answer.
            text/csv:
              schema:
                allOf:
                - type: string
                - required:
                  - is
                  properties:
                    is:
                      type: 'null'
                - required:
                  - is
                  properties:
                    is:
                      type: boolean
                description: The rest keeps this out of the type that is generated for a JSON answer.
            image/svg+xml:
              schema:
                allOf:
                - type: string
                - required:
                  - is
                  properties:
                    is:
                      type: 'null'
                - required:
                  - is
                  properties:
                    is:
                      type: boolean
                description: The rest keeps this out of the type that is generated for a JSON answer.
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /step.png:
    get:
      tags:
      - step
      summary: The last board as a picture
      description: As `GET /step` with that `Accept`.
      operationId: step_png
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: generations
        in: query
        description: How far to go from the board sent. 0 returns that board as it was read. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: every
        in: query
        description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: start
        in: query
        description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: last_only
        in: query
        description: Return only the last board. Not together with `every` or `start`.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
      - name: algorithm
        in: query
        description: All give the same boards. The three classic ones need a finite world and a two-state rule, and `hashlife` the plane and a range of 1.
        required: false
        schema:
          type: string
          enum:
          - auto
          - copy
          - in-place
          - neighbor-count
          - bitwise
          - hashlife
      - name: fps
        in: query
        description: The frames a second of a GIF. Default 12.5.
        required: false
        schema:
          type: number
          maximum: 50
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      responses:
        '200':
          description: The file
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Warning:
              schema:
                type:
                - string
                - 'null'
              description: The `warnings` of an answer that is not JSON
          content:
            image/png:
              schema:
                $ref: '#/components/schemas/Binary'
            application/octet-stream:
              schema:
                type: string
                format: binary
        '304':
          description: '`If-None-Match` names this answer'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /step.gif:
    get:
      tags:
      - step
      summary: The boards as an animation
      description: As `GET /step` with that `Accept`.
      operationId: step_gif
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: generations
        in: query
        description: How far to go from the board sent. 0 returns that board as it was read. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: every
        in: query
        description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: start
        in: query
        description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: last_only
        in: query
        description: Return only the last board. Not together with `every` or `start`.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
      - name: algorithm
        in: query
        description: All give the same boards. The three classic ones need a finite world and a two-state rule, and `hashlife` the plane and a range of 1.
        required: false
        schema:
          type: string
          enum:
          - auto
          - copy
          - in-place
          - neighbor-count
          - bitwise
          - hashlife
      - name: fps
        in: query
        description: The frames a second of a GIF. Default 12.5.
        required: false
        schema:
          type: number
          maximum: 50
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      responses:
        '200':
          description: The file
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Warning:
              schema:
                type:
                - string
                - 'null'
              description: The `warnings` of an answer that is not JSON
          content:
            image/gif:
              schema:
                $ref: '#/components/schemas/Binary'
        '304':
          description: '`If-None-Match` names this answer'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /step.svg:
    get:
      tags:
      - step
      summary: The last board as a drawing
      description: As `GET /step` with that `Accept`.
      operationId: step_svg
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: generations
        in: query
        description: How far to go from the board sent. 0 returns that board as it was read. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: every
        in: query
        description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: start
        in: query
        description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: last_only
        in: query
        description: Return only the last board. Not together with `every` or `start`.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
      - name: algorithm
        in: query
        description: All give the same boards. The three classic ones need a finite world and a two-state rule, and `hashlife` the plane and a range of 1.
        required: false
        schema:
          type: string
          enum:
          - auto
          - copy
          - in-place
          - neighbor-count
          - bitwise
          - hashlife
      - name: fps
        in: query
        description: The frames a second of a GIF. Default 12.5.
        required: false
        schema:
          type: number
          maximum: 50
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      responses:
        '200':
          description: The file
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Warning:
              schema:
                type:
                - string
                - 'null'
              description: The `warnings` of an answer that is not JSON
          content:
            image/svg+xml:
              schema:
                type: string
        '304':
          description: '`If-None-Match` names this answer'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /step.rle:
    get:
      tags:
      - step
      summary: The last board as RLE
      description: As `GET /step` with that `Accept`.
      operationId: step_rle
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: generations
        in: query
        description: How far to go from the board sent. 0 returns that board as it was read. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: every
        in: query
        description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: start
        in: query
        description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: last_only
        in: query
        description: Return only the last board. Not together with `every` or `start`.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
      - name: algorithm
        in: query
        description: All give the same boards. The three classic ones need a finite world and a two-state rule, and `hashlife` the plane and a range of 1.
        required: false
        schema:
          type: string
          enum:
          - auto
          - copy
          - in-place
          - neighbor-count
          - bitwise
          - hashlife
      - name: fps
        in: query
        description: The frames a second of a GIF. Default 12.5.
        required: false
        schema:
          type: number
          maximum: 50
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      responses:
        '200':
          description: The file
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Warning:
              schema:
                type:
                - string
                - 'null'
              description: The `warnings` of an answer that is not JSON
          content:
            text/plain:
              schema:
                type: string
        '304':
          description: '`If-None-Match` names this answer'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /step.txt:
    get:
      tags:
      - step
      summary: The last board as rows
      description: As `GET /step` with that `Accept`.
      operationId: step_txt
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: generations
        in: query
        description: How far to go from the board sent. 0 returns that board as it was read. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: every
        in: query
        description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: start
        in: query
        description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: last_only
        in: query
        description: Return only the last board. Not together with `every` or `start`.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
      - name: algorithm
        in: query
        description: All give the same boards. The three classic ones need a finite world and a two-state rule, and `hashlife` the plane and a range of 1.
        required: false
        schema:
          type: string
          enum:
          - auto
          - copy
          - in-place
          - neighbor-count
          - bitwise
          - hashlife
      - name: fps
        in: query
        description: The frames a second of a GIF. Default 12.5.
        required: false
        schema:
          type: number
          maximum: 50
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      responses:
        '200':
          description: The file
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Warning:
              schema:
                type:
                - string
                - 'null'
              description: The `warnings` of an answer that is not JSON
          content:
            text/plain:
              schema:
                type: string
        '304':
          description: '`If-None-Match` names this answer'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /batch:
    post:
      tags:
      - step
      summary: Step many boards
      description: |-
        Steps finite boards of one size under one rule. Each comes out as `POST /step` gives it.

        Besides a JSON object, the body may be a bare JSON array, which is `boards`, or a `.npy` file of
        (boards, height, width). The other fields then go in the query. A `.npy` answer is `uint8`, of
        (boards, generations, height, width).
      operationId: batch
      parameters:
      - name: count
        in: query
        description: How many boards `random` makes.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: The width of the boards that `random` makes.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: generations
        in: query
        description: 'The generations to return: a number, or a rising list, which is `0,1,5` in a query. A number is the only one, unless there is `every` or `start`. Default 1.'
        required: false
        schema:
          type: string
          pattern: ^[0-9]+(,[0-9]+)*$
      - name: every
        in: query
        description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 1
      - name: start
        in: query
        description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: topology
        in: query
        description: 'Default: what the rule''s suffix says, else `bounded`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: format
        in: query
        description: '`packed` is `npy` after `numpy.packbits(a, axis=-1)` if the rule has two states, and `none` gives the populations alone. Default: `npy` for a `.npy` body or `Accept: application/x-npy`, else `matrix`. With `analyze`, a `.npy` body gets `none`.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - npy
          - packed
          - none
      - name: analyze
        in: query
        description: Also give each board's `settled_at` and `period`, as `POST /analyze` does.
        required: false
        schema:
          type: boolean
      - name: max_generations
        in: query
        description: How many generations a board has to show its fate. Default 100,000.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
          application/octet-stream:
            schema:
              $ref: '#/components/schemas/Binary'
      responses:
        '200':
          description: The boards
          headers:
            Life-Warning:
              schema:
                type:
                - string
                - 'null'
              description: The `warnings` of an answer that is not JSON
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchAnswer'
            application/x-npy:
              schema:
                allOf:
                - $ref: '#/components/schemas/Binary'
                - required:
                  - is
                  properties:
                    is:
                      type: 'null'
                - required:
                  - is
                  properties:
                    is:
                      type: boolean
                description: The rest keeps this out of the type that is generated for a JSON answer.
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '406':
          $ref: '#/components/responses/NotAcceptable'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
  /analyze:
    get:
      tags:
      - analysis
      summary: Find the fate of a board that a URL names
      description: As `POST /analyze` with only a query. The answer may be cached, unless it uses `from`.
      operationId: get_analyze
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: max_generations
        in: query
        description: How many generations a board has to show its fate. Default 100,000.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        description: How the cells of `final` are returned. Default `none`.
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      responses:
        '200':
          description: The fate, which may be `unknown`
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        '304':
          description: '`If-None-Match` names this answer'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
    post:
      tags:
      - analysis
      summary: Find a board's fate
      description: |-
        Tells whether a board repeats, dies, settles or grows, and when and into what. Only `grows` is
        observed and not proved. The board is given as for `POST /step`, so a grid is `bounded` unless
        `topology` is `plane`.
      operationId: analyze
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: from
        in: query
        description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: max_generations
        in: query
        description: How many generations a board has to show its fate. Default 100,000.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        description: How the cells of `final` are returned. Default `none`.
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AnalyzeRequest'
          text/plain:
            schema:
              type: string
            example: bo$2bo$3o!
      responses:
        '200':
          description: The fate, which may be `unknown`
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /census:
    post:
      tags:
      - analysis
      summary: Search soups
      description: |-
        Runs Catagolue's 16×16 soups on the plane until they settle, and counts the objects that they
        leave. The answer does not depend on the number of threads.
      operationId: census
      parameters:
      - name: seed
        in: query
        description: Required. A soup's seed is this text followed by its number, as `soup` takes it.
        required: false
        schema:
          type: string
          maxLength: 200
      - name: soups
        in: query
        description: Required. How many to run.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: first
        in: query
        description: The number of the first soup, so that requests can share a search. Default 0.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: rule
        in: query
        description: Any rule without B0. Default `B3/S23`.
        required: false
        schema:
          type: string
          maxLength: 200
      - name: max_generations
        in: query
        description: How many generations a board has to show its fate. Default 100,000.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CensusRequest'
      responses:
        '200':
          description: The census
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Census'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
  /sessions:
    get:
      tags:
      - sessions
      summary: List sessions
      description: Ids and settings. Listing steps no world and keeps none from expiring.
      operationId: list_sessions
      parameters:
      - name: limit
        in: query
        description: The most to list. Default 100.
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
      - name: cursor
        in: query
        description: The `next` of the page before.
        required: false
        schema:
          type: string
          maxLength: 200
      - name: order
        in: query
        description: Which come first. Default `oldest`. Give the same with each page.
        required: false
        schema:
          type: string
          enum:
          - oldest
          - newest
      responses:
        '200':
          description: A page of sessions
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SessionPage'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
    post:
      tags:
      - sessions
      summary: Create a session
      description: |-
        A world that evolves whether or not anyone looks: by default a torus, and with `topology` also
        the infinite plane. The board is given as for `POST /step`. With no source the world is empty.
        For a pattern file or name with no size, each side is the least multiple of 64 that is at least
        twice the pattern's.

        A visitor of a public server gets `token`, without which the session can't be opened again.
      operationId: create_session
      parameters:
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: topology
        in: query
        description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
        required: false
        schema:
          type: string
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: id
        in: query
        description: 'A chosen id: 1 to 64 of `A-Z a-z 0-9 _ -`. If it is taken the answer is 409, so a retry is safe.'
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from
        in: query
        description: 'A session to copy as it is now: cells, generation, rule, topology and settings. Fields given beside it win. Not together with a source.'
        required: false
        schema:
          type: string
          maxLength: 64
      - name: from_generation
        in: query
        description: Take the session of `from` as it was at this generation, and not as it is now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: rate
        in: query
        description: Generations a second. At first 10.
        required: false
        schema:
          type: number
          exclusiveMinimum: 0
      - name: paused
        in: query
        description: Whether the clock is stopped. At first false.
        required: false
        schema:
          type: boolean
      - name: name
        in: query
        description: A label. An empty one removes it.
        required: false
        schema:
          type: string
          maxLength: 200
      - name: ttl_seconds
        in: query
        description: The session is kept at least this long after its last read or change. At first 7 days; 0 keeps it for good.
        required: false
        schema:
          type: integer
          maximum: 4294967295
          minimum: 0
      - name: reseed
        in: query
        description: Replace a running world that has repeated for `after_seconds` by `random`, with `seed` + n for the n-th time. `true` takes the defaults. At first false.
        required: false
        schema:
          type: boolean
      - name: format
        in: query
        description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSession'
          text/plain:
            schema:
              type: string
            example: bo$2bo$3o!
      responses:
        '201':
          description: The new session
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Location:
              schema:
                type: string
              description: The session's path
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}:
    get:
      tags:
      - sessions
      summary: Read a session
      description: The session now; with `after`, once it has moved on; or with `generation`, as it was.
      operationId: read_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: format
        in: query
        description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: after
        in: query
        description: Wait until (revision, generation) is past (`after_revision`, `after`).
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: after_revision
        in: query
        description: 'Default: the revision at arrival. Without `after`, wait for a later revision.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: wait
        in: query
        description: The seconds after which a long poll answers with the session as it is. Default 20. Given alone, wait for the next generation or change.
        required: false
        schema:
          type: number
          maximum: 60
          minimum: 0
      - name: generation
        in: query
        description: 'Look back: the board as it last was at this generation, from `oldest_generation` to now.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      responses:
        '200':
          description: The session
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '304':
          description: '`If-None-Match` names the present board'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
    delete:
      tags:
      - sessions
      summary: Delete a session
      operationId: delete_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: |-
          Refuse with 412 unless one of these ETags is of the session's revision, at any generation.
          `*` matches any.
        required: false
        schema:
          type: string
      - name: if_revision
        in: query
        description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      responses:
        '204':
          description: It is gone
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
    patch:
      tags:
      - sessions
      summary: Change a session's settings
      description: Pausing, resuming and a new rate restart the clock from the generation shown.
      operationId: patch_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: |-
          Refuse with 412 unless one of these ETags is of the session's revision, at any generation.
          `*` matches any.
        required: false
        schema:
          type: string
      - name: rate
        in: query
        description: Generations a second. At first 10.
        required: false
        schema:
          type: number
          exclusiveMinimum: 0
      - name: paused
        in: query
        description: Whether the clock is stopped. At first false.
        required: false
        schema:
          type: boolean
      - name: name
        in: query
        description: A label. An empty one removes it.
        required: false
        schema:
          type: string
          maxLength: 200
      - name: ttl_seconds
        in: query
        description: The session is kept at least this long after its last read or change. At first 7 days; 0 keeps it for good.
        required: false
        schema:
          type: integer
          maximum: 4294967295
          minimum: 0
      - name: reseed
        in: query
        description: Replace a running world that has repeated for `after_seconds` by `random`, with `seed` + n for the n-th time. `true` takes the defaults. At first false.
        required: false
        schema:
          type: boolean
      - name: rule
        in: query
        description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
        required: false
        schema:
          type: string
          maxLength: 200
      - name: rule_text
        in: query
        description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        required: false
        schema:
          type: string
      - name: rewind_to
        in: query
        description: Return to this generation first, which drops what came after. If the change is refused, nothing is dropped.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: if_revision
        in: query
        description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionPatch'
      responses:
        '200':
          description: The session after the change
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/events:
    get:
      tags:
      - sessions
      summary: Watch a session
      description: |-
        Server-sent events. A `board` event carries the session and has the id `revision-generation`;
        the first comes at once, and the others when the session has moved on. A slow reader skips
        ahead. A `deleted` event ends the stream, as does a `problem` event, which carries a problem
        document. Comments keep a quiet stream open.

        With `format=changes`, an event lists the cells that differ from the event before. The first,
        and any whose list would be longer than the board, has `reset` and the board as `packed`.
      operationId: watch_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: format
        in: query
        description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
      - name: fps
        in: query
        description: The most frames a second. Default 10.
        required: false
        schema:
          type: number
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      responses:
        '200':
          description: The events
          content:
            text/event-stream:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/step:
    post:
      tags:
      - sessions
      summary: Jump ahead
      description: |-
        Moves the session and its clock ahead, paused or not, wholly or not at all. The body may be
        empty.
      operationId: step_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: |-
          Refuse with 412 unless one of these ETags is of the session's revision, at any generation.
          `*` matches any.
        required: false
        schema:
          type: string
      - name: generations
        in: query
        description: How far to jump. Default 1.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: if_revision
        in: query
        description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionStep'
      responses:
        '200':
          description: The session after the jump
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/cells:
    put:
      tags:
      - sessions
      summary: Replace all cells
      description: |-
        Takes a source, placed as for `POST /step`. With none, the world is cleared. The generation goes
        on.
      operationId: replace_cells
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: |-
          Refuse with 412 unless one of these ETags is of the session's revision, at any generation.
          `*` matches any.
        required: false
        schema:
          type: string
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: wrap
        in: query
        description: On a torus, let cells beyond an edge come in at the other.
        required: false
        schema:
          type: boolean
      - name: rewind_to
        in: query
        description: Return to this generation first, which drops what came after. If the change is refused, nothing is dropped.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: if_revision
        in: query
        description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewCells'
          text/plain:
            schema:
              type: string
            example: bo$2bo$3o!
      responses:
        '200':
          description: The session with its new cells
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
    post:
      tags:
      - sessions
      summary: Edit cells
      description: |-
        Takes `alive` and `dead`, or else a source, placed as for `POST /step`, whose live cells are
        added. A cell in both lists is an error, and so is one outside the world, unless it is to
        `wrap`.
      operationId: edit_cells
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: |-
          Refuse with 412 unless one of these ETags is of the session's revision, at any generation.
          `*` matches any.
        required: false
        schema:
          type: string
      - name: pattern
        in: query
        description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
        required: false
        schema:
          type: string
          maxLength: 2000
      - name: soup
        in: query
        description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
        required: false
        schema:
          type: string
          maxLength: 220
      - name: width
        in: query
        description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: height
        in: query
        description: See `width`.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: x
        in: query
        description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: y
        in: query
        description: As `x`, for the top edge. y grows downward.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: -9007199254740991
      - name: flip
        in: query
        description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
        required: false
        schema:
          type: string
          enum:
          - x
          - y
      - name: rotate
        in: query
        description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
        required: false
        schema:
          type: integer
          enum:
          - 0
          - 90
          - 180
          - 270
      - name: symmetry
        in: query
        description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
        required: false
        schema:
          type: string
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
      - name: invert
        in: query
        description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        required: false
        schema:
          type: boolean
      - name: shrink
        in: query
        description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: wrap
        in: query
        description: On a torus, let cells beyond an edge come in at the other.
        required: false
        schema:
          type: boolean
      - name: rewind_to
        in: query
        description: Return to this generation first, which drops what came after. If the change is refused, nothing is dropped.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: if_revision
        in: query
        description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CellEdit'
          text/plain:
            schema:
              type: string
            example: bo$2bo$3o!
      responses:
        '200':
          description: The session after the edit
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/rewind:
    post:
      tags:
      - sessions
      summary: Rewind or undo
      description: |-
        Returns to an earlier board and generation, under the rule of that time. It is a new revision,
        drops what came after, and keeps `paused` and `rate`.
      operationId: rewind_session
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: If-Match
        in: header
        description: |-
          Refuse with 412 unless one of these ETags is of the session's revision, at any generation.
          `*` matches any.
        required: false
        schema:
          type: string
      - name: generation
        in: query
        description: From `oldest_generation` to now.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: undo
        in: query
        description: Return to just before the last change of cells or rule.
        required: false
        schema:
          type: boolean
      - name: if_revision
        in: query
        description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: format
        in: query
        description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
        required: false
        schema:
          type: string
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SessionRewind'
      responses:
        '200':
          description: The session as it was
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/Conflict'
        '412':
          $ref: '#/components/responses/PreconditionFailed'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/tokens:
    post:
      tags:
      - sessions
      summary: Make a token for one session
      description: |-
        For a web page, which must not have the API key. It needs that key, or the owner's token,
        which makes only lesser ones. A new key revokes all tokens.
      operationId: create_token
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: scope
        in: query
        description: '`view` allows the session''s GET routes, and naming it in `from`. `draw` also allows POST of up to 4,096 cells. `edit` also allows any change of cells, PATCH (but not `ttl_seconds`), step and rewind. `owner` allows all of its routes. Default `view`.'
        required: false
        schema:
          type: string
          enum:
          - view
          - edit
          - draw
          - owner
      - name: ttl_seconds
        in: query
        description: Default a day.
        required: false
        schema:
          type: integer
          maximum: 4294967295
          minimum: 1
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
      responses:
        '201':
          description: The token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
        '400':
          $ref: '#/components/responses/MalformedRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedEncoding'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/board.png:
    get:
      tags:
      - sessions
      summary: The world now, as a picture
      operationId: board_png
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      - name: after
        in: query
        description: Wait until (revision, generation) is past (`after_revision`, `after`).
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: after_revision
        in: query
        description: 'Default: the revision at arrival. Without `after`, wait for a later revision.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: wait
        in: query
        description: The seconds after which a long poll answers with the session as it is. Default 20. Given alone, wait for the next generation or change.
        required: false
        schema:
          type: number
          maximum: 60
          minimum: 0
      - name: generation
        in: query
        description: 'Look back: the board as it last was at this generation, from `oldest_generation` to now.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      responses:
        '200':
          description: The picture
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Generation:
              schema:
                type: integer
                format: int64
                minimum: 0
              description: The board's generation
            Life-Revision:
              schema:
                type: integer
                format: int64
                minimum: 0
              description: The session's revision
          content:
            image/png:
              schema:
                $ref: '#/components/schemas/Binary'
            application/octet-stream:
              schema:
                type: string
                format: binary
        '304':
          description: '`If-None-Match` names the present board'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/board.rle:
    get:
      tags:
      - sessions
      summary: The world now, as an RLE file
      operationId: board_rle
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: after
        in: query
        description: Wait until (revision, generation) is past (`after_revision`, `after`).
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: after_revision
        in: query
        description: 'Default: the revision at arrival. Without `after`, wait for a later revision.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: wait
        in: query
        description: The seconds after which a long poll answers with the session as it is. Default 20. Given alone, wait for the next generation or change.
        required: false
        schema:
          type: number
          maximum: 60
          minimum: 0
      - name: generation
        in: query
        description: 'Look back: the board as it last was at this generation, from `oldest_generation` to now.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      responses:
        '200':
          description: A file that opens in Golly as the same world
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Generation:
              schema:
                type: integer
                format: int64
                minimum: 0
              description: The board's generation
            Life-Revision:
              schema:
                type: integer
                format: int64
                minimum: 0
              description: The session's revision
          content:
            text/plain:
              schema:
                type: string
        '304':
          description: '`If-None-Match` names the present board'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/board.txt:
    get:
      tags:
      - sessions
      summary: The world now, as rows of `.` and `O`
      operationId: board_txt
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: after
        in: query
        description: Wait until (revision, generation) is past (`after_revision`, `after`).
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: after_revision
        in: query
        description: 'Default: the revision at arrival. Without `after`, wait for a later revision.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: wait
        in: query
        description: The seconds after which a long poll answers with the session as it is. Default 20. Given alone, wait for the next generation or change.
        required: false
        schema:
          type: number
          maximum: 60
          minimum: 0
      - name: generation
        in: query
        description: 'Look back: the board as it last was at this generation, from `oldest_generation` to now.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      responses:
        '200':
          description: The rows
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Generation:
              schema:
                type: integer
                format: int64
                minimum: 0
              description: The board's generation
            Life-Revision:
              schema:
                type: integer
                format: int64
                minimum: 0
              description: The session's revision
          content:
            text/plain:
              schema:
                type: string
        '304':
          description: '`If-None-Match` names the present board'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/board.bin:
    get:
      tags:
      - sessions
      summary: The world now, as bits
      description: |-
        The bytes of `packed`: each row is padded to whole bytes, and has its leftmost cell in the top
        bit. If the rule has more than two states, a cell is a byte.
      operationId: board_bin
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: after
        in: query
        description: Wait until (revision, generation) is past (`after_revision`, `after`).
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: after_revision
        in: query
        description: 'Default: the revision at arrival. Without `after`, wait for a later revision.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      - name: wait
        in: query
        description: The seconds after which a long poll answers with the session as it is. Default 20. Given alone, wait for the next generation or change.
        required: false
        schema:
          type: number
          maximum: 60
          minimum: 0
      - name: generation
        in: query
        description: 'Look back: the board as it last was at this generation, from `oldest_generation` to now.'
        required: false
        schema:
          type: integer
          maximum: 9007199254740991
          minimum: 0
      responses:
        '200':
          description: The rows
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
            Life-Generation:
              schema:
                type: integer
                format: int64
                minimum: 0
              description: The board's generation
            Life-Revision:
              schema:
                type: integer
                format: int64
                minimum: 0
              description: The session's revision
          content:
            application/octet-stream:
              schema:
                $ref: '#/components/schemas/Binary'
        '304':
          description: '`If-None-Match` names the present board'
          headers:
            ETag:
              schema:
                type: string
              description: Weak. That of a session names its revision and generation. Elsewhere only a GET has one
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/live.png:
    get:
      tags:
      - sessions
      summary: Watch a session in an `<img>`
      description: PNG pictures, each of which replaces the one before.
      operationId: live_png
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: fps
        in: query
        description: The most frames a second. Default 10.
        required: false
        schema:
          type: number
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      - name: scale
        in: query
        description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 1
      - name: colors
        in: query
        description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
        required: false
        schema:
          type: string
          maxLength: 4000
      - name: grid_color
        in: query
        description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
        required: false
        schema:
          type: string
          maxLength: 100
      - name: margin
        in: query
        description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
        required: false
        schema:
          type: integer
          maximum: 4096
          minimum: 0
      - name: style
        in: query
        description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
        required: false
        schema:
          type: string
          enum:
          - plain
          - changes
          - age
      responses:
        '200':
          description: The pictures
          content:
            multipart/x-mixed-replace:
              schema:
                $ref: '#/components/schemas/Binary'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /sessions/{id}/live.txt:
    get:
      tags:
      - sessions
      summary: Watch a session in a terminal
      description: |-
        Frames of block characters, for a bare `curl`. Without `window` or `reduce`, a world is reduced
        to fit 80 × 24 characters.
      operationId: live_txt
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
      - name: fps
        in: query
        description: The most frames a second. Default 10.
        required: false
        schema:
          type: number
          exclusiveMinimum: 0
      - name: window
        in: query
        description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
        required: false
        schema:
          type: string
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
      - name: reduce
        in: query
        description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
        required: false
        schema:
          type: integer
          maximum: 4503599627370496
          minimum: 1
      responses:
        '200':
          description: The frames
          content:
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
      - token: []
  /patterns:
    get:
      tags:
      - patterns
      summary: List the named patterns
      description: First those that are built in, by family, and then those of `--patterns`, by name.
      operationId: list_patterns
      parameters:
      - name: q
        in: query
        description: List only those that have all these words in their name, kind or description.
        required: false
        schema:
          type: string
          maxLength: 200
      - name: limit
        in: query
        description: The most to list. Default 200. A page of large files has fewer.
        required: false
        schema:
          type: integer
          maximum: 1000
          minimum: 1
      - name: cursor
        in: query
        description: The `next` of the page before.
        required: false
        schema:
          type: string
          maxLength: 300
      responses:
        '200':
          description: A page of them
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Patterns'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
  /patterns/{name}:
    get:
      tags:
      - patterns
      summary: Get a named pattern
      operationId: get_pattern
      parameters:
      - name: name
        in: path
        required: true
        schema:
          type: string
        example: glider
      responses:
        '200':
          description: The pattern
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Pattern'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
  /rules:
    get:
      tags:
      - patterns
      summary: List the named rules
      description: First those that are built in, and then the tables of `--rules`.
      operationId: list_rules
      responses:
        '200':
          description: All of them
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rules'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '422':
          $ref: '#/components/responses/Refused'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/Unavailable'
      security:
      - {}
      - api_key: []
  /metrics:
    get:
      tags:
      - operations
      summary: Prometheus metrics
      operationId: metrics
      responses:
        '200':
          description: The metrics
          content:
            application/openmetrics-text:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/ForbiddenOrigin'
        '429':
          $ref: '#/components/responses/RateLimited'
        '500':
          $ref: '#/components/responses/Internal'
      security:
      - {}
      - api_key: []
  /healthz:
    get:
      tags:
      - operations
      summary: Whether the process is alive
      operationId: healthz
      responses:
        '200':
          description: It is
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /readyz:
    get:
      tags:
      - operations
      summary: Whether the database can be reached
      operationId: readyz
      responses:
        '200':
          description: It can
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '503':
          description: It can't
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
              example:
                code: store_unavailable
                detail: the database is down, full or locked
                status: 503
                title: Service Unavailable
                type: about:blank
components:
  schemas:
    Analysis:
      allOf:
      - type: object
        required:
        - rule
        - topology
        properties:
          rule:
            type: string
            example: B3/S23
          states:
            type: integer
            format: int32
            description: Present only when the rule has more than two.
            minimum: 0
          topology:
            type: string
            example: bounded
          grid:
            type: string
            description: |-
              Golly's whole suffix. Present only when the edges have a shift or a twist that `topology`
              does not tell.
            example: K8,6*+1
          from:
            allOf:
            - type: object
              description: The session that a board was taken from, as it was then.
              required:
              - id
              - revision
              - generation
              properties:
                id:
                  type: string
                revision:
                  type: integer
                  format: int64
                  minimum: 0
                generation:
                  type: integer
                  format: int64
                  minimum: 0
            - type: object
              description: Present only when the board was that of a session.
          warnings:
            type: array
            items:
              type: string
            description: Present only when part of the input was ignored, or could mean something else.
      - type: object
        required:
        - kind
        - settled_at
        - period
        - dx
        - dy
        - growth
        - apgcode
        - census
        properties:
          kind:
            type: string
            description: |-
              `still_life`, `oscillator`, `spaceship`, `dies`, `settles`, `grows` or `unknown`. New ones
              may appear.
            example: settles
          reason:
            type: string
            description: |-
              Present only for `unknown`: `max_generations`, or `explodes` if the board grew too large and
              too dear to be taken that far. New ones may appear.
          settled_at:
            type:
            - integer
            - 'null'
            format: int64
            description: The first generation of the final state. Null for `grows` and `unknown`.
            minimum: 0
          period:
            type:
            - integer
            - 'null'
            format: int64
            description: |-
              Of the whole from `settled_at` on, and null when parts of it fly apart. For `grows`, that of
              the population's rise.
            minimum: 0
          dx:
            type:
            - integer
            - 'null'
            format: int64
            description: How far the whole moves to the right in a period.
          dy:
            type:
            - integer
            - 'null'
            format: int64
            description: How far it moves down.
          growth:
            type:
            - integer
            - 'null'
            format: int64
            description: For `grows`, the cells gained in a period.
            minimum: 0
          emitter:
            oneOf:
            - $ref: '#/components/schemas/Emitter'
              description: 'Present only for `grows`: the gun, puffer or rake, or null if it was not found.'
            - type: 'null'
          apgcode:
            type:
            - string
            - 'null'
            description: Of a whole pattern on the plane that repeats from generation 0, under a two-state rule.
          census:
            type:
            - array
            - 'null'
            items:
              $ref: '#/components/schemas/Objects'
            description: 'What is left on the plane under a two-state rule: the most frequent first, and then by apgcode.'
      - type: object
        required:
        - final
        properties:
          final:
            $ref: '#/components/schemas/Board'
            description: The board at `settled_at`, or else where the analysis ended.
      description: What a board is, or becomes.
    AnalyzeRequest:
      type: object
      properties:
        board:
          type: array
          items:
            type: array
            items:
              anyOf:
              - type: integer
                maximum: 255
                minimum: 0
              - type: boolean
          description: Rows of 0 and 1 (also 1.0 or true), or of the rule's states, all the same length.
        rows:
          type: array
          items:
            type: string
            pattern: ^[Oo*#Xx0-9. ]*$
          description: 'A string a row: `O o * # X x 1` alive; `. 0` and space dead; `2` to `9` those states. Short rows end in dead cells.'
        packed:
          type: string
          description: 'Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: `numpy.packbits(a, axis=1)`. With more than two states, a byte a cell. In a request it needs `width` and `height`.'
        points:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: -9007199254740991
            maxItems: 3
            minItems: 2
          description: '`[x, y]` of each live cell, or `[x, y, state]`. An answer has the state if the rule has more than two.'
        text:
          type: string
          description: A pattern file (RLE, a drawing, Life 1.05 or 1.06, macrocell, MCell, an apgcode), or a grid of numbers. A rule table may follow a pattern.
        pattern:
          type: string
          description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
          maxLength: 2000
        random:
          type: object
          description: A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row by row, and the cell is alive when `(draw >> 11) / 2^53 < density`.
          properties:
            density:
              type: number
              description: Default 0.5.
              maximum: 1
              minimum: 0
            seed:
              anyOf:
              - type: integer
                maximum: 18446744073709551615
                minimum: 0
              - type: string
                maxLength: 200
              description: Board i has the seed plus i, and outside a batch i is 0. For a text, it has the first 8 bytes, big-endian, of the SHA-256 of the text, a colon and i. Default 0.
          additionalProperties: false
        soup:
          type: string
          description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
          maxLength: 220
        from:
          type: string
          description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
          maxLength: 64
        from_generation:
          type: integer
          description: Take the session of `from` as it was at this generation, and not as it is now.
          maximum: 9007199254740991
          minimum: 0
        width:
          type: integer
          description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
          maximum: 9007199254740991
          minimum: 0
        height:
          type: integer
          description: See `width`.
          maximum: 9007199254740991
          minimum: 0
        x:
          type: integer
          description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
          maximum: 9007199254740991
          minimum: -9007199254740991
        y:
          type: integer
          description: As `x`, for the top edge. y grows downward.
          maximum: 9007199254740991
          minimum: -9007199254740991
        flip:
          type: string
          description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
          enum:
          - x
          - y
        rotate:
          type: integer
          description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
          enum:
          - 0
          - 90
          - 180
          - 270
        symmetry:
          type: string
          description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
        invert:
          type: boolean
          description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        shrink:
          type: integer
          description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
          maximum: 4096
          minimum: 1
        topology:
          type: string
          description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
        rule:
          type: string
          description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
          maxLength: 200
        rule_text:
          type: string
          description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        max_generations:
          type: integer
          description: How many generations a board has to show its fate. Default 100,000.
          maximum: 9007199254740991
          minimum: 0
        format:
          type: string
          description: How the cells of `final` are returned. Default `none`.
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
        window:
          type: string
          description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
        reduce:
          type: integer
          description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
          maximum: 4503599627370496
          minimum: 1
      additionalProperties: false
      examples:
      - pattern: r-pentomino
    BatchAnswer:
      allOf:
      - allOf:
        - type: object
          required:
          - rule
          - topology
          properties:
            rule:
              type: string
              example: B3/S23
            states:
              type: integer
              format: int32
              description: Present only when the rule has more than two.
              minimum: 0
            topology:
              type: string
              example: bounded
            grid:
              type: string
              description: |-
                Golly's whole suffix. Present only when the edges have a shift or a twist that `topology`
                does not tell.
              example: K8,6*+1
            from:
              allOf:
              - type: object
                description: The session that a board was taken from, as it was then.
                required:
                - id
                - revision
                - generation
                properties:
                  id:
                    type: string
                  revision:
                    type: integer
                    format: int64
                    minimum: 0
                  generation:
                    type: integer
                    format: int64
                    minimum: 0
              - type: object
                description: Present only when the board was that of a session.
            warnings:
              type: array
              items:
                type: string
              description: Present only when part of the input was ignored, or could mean something else.
        - type: object
          required:
          - width
          - height
          - generations
          properties:
            width:
              type: integer
              format: int64
              minimum: 0
            height:
              type: integer
              format: int64
              minimum: 0
            generations:
              type: array
              items:
                type: integer
                format: int64
                minimum: 0
      - type: object
        required:
        - populations
        properties:
          populations:
            type: array
            items:
              type: array
              items:
                type: integer
                format: int64
                minimum: 0
            description: By board, then generation.
          settled_at:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int64
              minimum: 0
            description: |-
              With `analyze`: the generation at which each board's cycle starts, or null if none was
              found.
          period:
            type: array
            items:
              type:
              - integer
              - 'null'
              format: int64
              minimum: 0
            description: 'With `analyze`: the period of that cycle.'
          boards:
            type: array
            items:
              type: array
              items:
                type: array
                items:
                  type: array
                  items:
                    type: integer
                    format: int32
                    minimum: 0
            description: By board, generation, row and column. Absent with `format=none`.
      description: What the boards of a batch become.
    BatchRequest:
      type: object
      properties:
        boards:
          type: array
          items:
            type: array
            items:
              type: array
              items:
                anyOf:
                - type: integer
                  maximum: 255
                  minimum: 0
                - type: boolean
            description: A board.
          description: Boards of one size, each as rows of 0 and 1, or of the rule's states.
        random:
          type: object
          description: '`count` soups of `width` × `height`, each made as `POST /step` makes one. Sets whose seeds are near numbers share most of their boards, and those whose seeds are texts share none.'
          properties:
            density:
              anyOf:
              - type: number
                maximum: 1
                minimum: 0
              - type: array
                items:
                  type: number
                  maximum: 1
                  minimum: 0
                maxItems: 10000
                minItems: 1
              description: Or a list, whose values the boards take in turn. Default 0.5.
            seed:
              anyOf:
              - type: integer
                maximum: 18446744073709551615
                minimum: 0
              - type: string
                maxLength: 200
              description: Board i has the seed plus i, and outside a batch i is 0. For a text, it has the first 8 bytes, big-endian, of the SHA-256 of the text, a colon and i. Default 0.
          additionalProperties: false
        count:
          type: integer
          description: How many boards `random` makes.
          maximum: 9007199254740991
          minimum: 0
        width:
          type: integer
          description: The width of the boards that `random` makes.
          maximum: 9007199254740991
          minimum: 1
        height:
          type: integer
          description: See `width`.
          maximum: 9007199254740991
          minimum: 1
        generations:
          anyOf:
          - type: integer
            maximum: 9007199254740991
            minimum: 0
          - type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: 0
            maxItems: 10000
            minItems: 1
          - type: string
            pattern: ^[0-9]+(,[0-9]+)*$
          description: 'The generations to return: a number, or a rising list, which is `0,1,5` in a query. A number is the only one, unless there is `every` or `start`. Default 1.'
        every:
          type: integer
          description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
          maximum: 9007199254740991
          minimum: 1
        start:
          type: integer
          description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
          maximum: 9007199254740991
          minimum: 0
        topology:
          type: string
          description: 'Default: what the rule''s suffix says, else `bounded`.'
          enum:
          - bounded
          - torus
          - klein
          - cross
          - sphere
        rule:
          type: string
          description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
          maxLength: 200
        rule_text:
          type: string
          description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        format:
          type: string
          description: '`packed` is `npy` after `numpy.packbits(a, axis=-1)` if the rule has two states, and `none` gives the populations alone. Default: `npy` for a `.npy` body or `Accept: application/x-npy`, else `matrix`. With `analyze`, a `.npy` body gets `none`.'
          enum:
          - matrix
          - npy
          - packed
          - none
        analyze:
          type: boolean
          description: Also give each board's `settled_at` and `period`, as `POST /analyze` does.
        max_generations:
          type: integer
          description: How many generations a board has to show its fate. Default 100,000.
          maximum: 9007199254740991
          minimum: 0
      additionalProperties: false
      examples:
      - count: 2
        generations:
        - 0
        - 1
        height: 3
        random:
          seed: 1
        width: 4
    Binary:
      type: string
      format: binary
    Board:
      type: object
      description: A board. Its cells are in the one field that would send them back, or in none for `format=none`.
      required:
      - generation
      - population
      - bounds
      properties:
        generation:
          type: integer
          format: int64
          minimum: 0
        population:
          type:
          - integer
          - 'null'
          format: int64
          description: The cells of the whole world that are not 0; null past 2^53 - 1.
          minimum: 0
        population_exact:
          type: string
          description: The digits of a population past 2^53 - 1.
        bounds:
          type: object
          description: |-
            The rectangle shown: a whole finite world, the bounding box on the plane (all 0 when empty), or
            the `window`.
          required:
          - x
          - y
          - width
          - height
          properties:
            x:
              type: integer
              format: int64
            y:
              type: integer
              format: int64
            width:
              type: integer
              format: int64
              minimum: 0
            height:
              type: integer
              format: int64
              minimum: 0
        changes:
          type: array
          items:
            type: array
            items:
              type: integer
              format: int64
          description: '`[x, y, state]` of each cell that differs from the board before, row by row.'
        births:
          type: integer
          format: int64
          description: How many of the cells shown have come alive since the board before.
          minimum: 0
        deaths:
          type: integer
          format: int64
          description: How many have died.
          minimum: 0
        reset:
          type: boolean
          description: Present, and true, when an event has the whole board as `packed` in place of `changes`.
        board:
          type: array
          items:
            type: array
            items:
              anyOf:
              - type: integer
                maximum: 255
                minimum: 0
              - type: boolean
          description: Rows of 0 and 1 (also 1.0 or true), or of the rule's states, all the same length.
        rows:
          type: array
          items:
            type: string
            pattern: ^[Oo*#Xx0-9. ]*$
          description: 'A string a row: `O o * # X x 1` alive; `. 0` and space dead; `2` to `9` those states. Short rows end in dead cells.'
        packed:
          type: string
          description: 'Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: `numpy.packbits(a, axis=1)`. With more than two states, a byte a cell. In a request it needs `width` and `height`.'
        points:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: -9007199254740991
            maxItems: 3
            minItems: 2
          description: '`[x, y]` of each live cell, or `[x, y, state]`. An answer has the state if the rule has more than two.'
        text:
          type: string
          description: A pattern file (RLE, a drawing, Life 1.05 or 1.06, macrocell, MCell, an apgcode), or a grid of numbers. A rule table may follow a pattern.
    Boards:
      allOf:
      - type: object
        required:
        - rule
        - topology
        properties:
          rule:
            type: string
            example: B3/S23
          states:
            type: integer
            format: int32
            description: Present only when the rule has more than two.
            minimum: 0
          topology:
            type: string
            example: bounded
          grid:
            type: string
            description: |-
              Golly's whole suffix. Present only when the edges have a shift or a twist that `topology`
              does not tell.
            example: K8,6*+1
          from:
            allOf:
            - type: object
              description: The session that a board was taken from, as it was then.
              required:
              - id
              - revision
              - generation
              properties:
                id:
                  type: string
                revision:
                  type: integer
                  format: int64
                  minimum: 0
                generation:
                  type: integer
                  format: int64
                  minimum: 0
            - type: object
              description: Present only when the board was that of a session.
          warnings:
            type: array
            items:
              type: string
            description: Present only when part of the input was ignored, or could mean something else.
      - type: object
        required:
        - boards
        - algorithm
        properties:
          boards:
            type: array
            items:
              $ref: '#/components/schemas/Board'
            example:
            - board:
              - - 0
                - 0
                - 0
              - - 1
                - 0
                - 1
              - - 0
                - 1
                - 1
              - - 0
                - 1
                - 0
              bounds:
                height: 4
                width: 3
                x: 0
                y: 0
              generation: 1
              population: 5
          algorithm:
            type: string
            description: The algorithm that computed the last board. New ones may appear.
            example: bitwise
      description: The boards asked for, in order.
    CellEdit:
      type: object
      properties:
        alive:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: -9007199254740991
            maxItems: 3
            minItems: 2
          description: '`[x, y]` of cells to bring to life, or `[x, y, state]`.'
        dead:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: -9007199254740991
            maxItems: 2
            minItems: 2
          description: '`[x, y]` of cells to kill.'
        board:
          type: array
          items:
            type: array
            items:
              anyOf:
              - type: integer
                maximum: 255
                minimum: 0
              - type: boolean
          description: Rows of 0 and 1 (also 1.0 or true), or of the rule's states, all the same length.
        rows:
          type: array
          items:
            type: string
            pattern: ^[Oo*#Xx0-9. ]*$
          description: 'A string a row: `O o * # X x 1` alive; `. 0` and space dead; `2` to `9` those states. Short rows end in dead cells.'
        packed:
          type: string
          description: 'Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: `numpy.packbits(a, axis=1)`. With more than two states, a byte a cell. In a request it needs `width` and `height`.'
        points:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: -9007199254740991
            maxItems: 3
            minItems: 2
          description: '`[x, y]` of each live cell, or `[x, y, state]`. An answer has the state if the rule has more than two.'
        text:
          type: string
          description: A pattern file (RLE, a drawing, Life 1.05 or 1.06, macrocell, MCell, an apgcode), or a grid of numbers. A rule table may follow a pattern.
        pattern:
          type: string
          description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
          maxLength: 2000
        random:
          type: object
          description: A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row by row, and the cell is alive when `(draw >> 11) / 2^53 < density`.
          properties:
            density:
              type: number
              description: Default 0.5.
              maximum: 1
              minimum: 0
            seed:
              anyOf:
              - type: integer
                maximum: 18446744073709551615
                minimum: 0
              - type: string
                maxLength: 200
              description: Board i has the seed plus i, and outside a batch i is 0. For a text, it has the first 8 bytes, big-endian, of the SHA-256 of the text, a colon and i. Default 0.
          additionalProperties: false
        soup:
          type: string
          description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
          maxLength: 220
        width:
          type: integer
          description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
          maximum: 9007199254740991
          minimum: 0
        height:
          type: integer
          description: See `width`.
          maximum: 9007199254740991
          minimum: 0
        x:
          type: integer
          description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
          maximum: 9007199254740991
          minimum: -9007199254740991
        y:
          type: integer
          description: As `x`, for the top edge. y grows downward.
          maximum: 9007199254740991
          minimum: -9007199254740991
        flip:
          type: string
          description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
          enum:
          - x
          - y
        rotate:
          type: integer
          description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
          enum:
          - 0
          - 90
          - 180
          - 270
        symmetry:
          type: string
          description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
        invert:
          type: boolean
          description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        shrink:
          type: integer
          description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
          maximum: 4096
          minimum: 1
        wrap:
          type: boolean
          description: On a torus, let cells beyond an edge come in at the other.
        rewind_to:
          type: integer
          description: Return to this generation first, which drops what came after. If the change is refused, nothing is dropped.
          maximum: 9007199254740991
          minimum: 0
        if_revision:
          type: integer
          description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
          maximum: 9007199254740991
          minimum: 0
        format:
          type: string
          description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
        window:
          type: string
          description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
        reduce:
          type: integer
          description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
          maximum: 4503599627370496
          minimum: 1
      additionalProperties: false
      examples:
      - alive:
        - - 1
          - 0
        - - 2
          - 1
        dead:
        - - 0
          - 0
    Census:
      type: object
      description: What the soups left.
      required:
      - rule
      - soups
      - objects
      - unsettled
      - census
      properties:
        rule:
          type: string
          example: B3/S23
        symmetry:
          type: string
          description: Present unless it is `C1`.
          example: D8_1
        warnings:
          type: array
          items:
            type: string
          description: Present only when part of the input was ignored, or could mean something else.
        soups:
          type: integer
          format: int64
          minimum: 0
        objects:
          type: integer
          format: int64
          description: The sum of the counts.
          minimum: 0
        unsettled:
          type: array
          items:
            type: integer
            format: int64
            minimum: 0
          description: |-
            The numbers of the soups that grew, or did not settle within `max_generations`. They add no
            objects.
        census:
          type: array
          items:
            $ref: '#/components/schemas/Finds'
          description: The most frequent first, and then by apgcode.
    CensusRequest:
      type: object
      properties:
        seed:
          type: string
          description: Required. A soup's seed is this text followed by its number, as `soup` takes it.
          maxLength: 200
        soups:
          type: integer
          description: Required. How many to run.
          maximum: 9007199254740991
          minimum: 0
        first:
          type: integer
          description: The number of the first soup, so that requests can share a search. Default 0.
          maximum: 9007199254740991
          minimum: 0
        symmetry:
          type: string
          description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
        rule:
          type: string
          description: Any rule without B0. Default `B3/S23`.
          maxLength: 200
        max_generations:
          type: integer
          description: How many generations a board has to show its fate. Default 100,000.
          maximum: 9007199254740991
          minimum: 0
      additionalProperties: false
      examples:
      - seed: k_demo
        soups: 100
    Emitter:
      type: object
      description: A machine that leaves objects behind, or sends them out.
      required:
      - period
      - dx
      - dy
      - output
      properties:
        period:
          type: integer
          format: int64
          description: That of the machine itself, which need not be that of the population.
          minimum: 0
        dx:
          type: integer
          format: int64
          description: How far it moves to the right in a period.
        dy:
          type: integer
          format: int64
          description: How far it moves down.
        output:
          type: array
          items:
            $ref: '#/components/schemas/Objects'
          description: What it adds in a period.
    Finds:
      allOf:
      - type: object
        description: The objects of one kind.
        required:
        - apgcode
        - name
        - count
        properties:
          apgcode:
            type: string
            description: Catagolue's code, which `pattern` takes unless it starts with `ov`.
            example: xs4_33
          name:
            type:
            - string
            - 'null'
            description: Null for an object that has no name here.
            example: block
          count:
            type: integer
            format: int64
            minimum: 0
      - type: object
        required:
        - first_soup
        properties:
          first_soup:
            type: integer
            format: int64
            description: The lowest number of a soup that left one.
            minimum: 0
      description: The objects of one kind that a search found.
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
          example: ok
    IssuedToken:
      type: object
      required:
      - token
      - expires_at
      properties:
        token:
          type: string
          description: 'To be sent as `Authorization: Bearer TOKEN`, or as `?token=TOKEN`.'
        expires_at:
          type: string
          format: date-time
    NamedRule:
      type: object
      description: A rule that has a name.
      required:
      - name
      - rule
      - family
      - states
      - colors
      properties:
        name:
          type: string
          description: What `rule` takes, in any letter case.
          example: Brian's Brain
        rule:
          type: string
          description: How answers and files spell it.
          example: /2/3
        family:
          type: string
          description: '`two-state`, `generations`, `larger-than-life` or `table`. New ones may appear.'
          example: generations
        states:
          type: integer
          format: int32
          minimum: 0
        colors:
          type: array
          items:
            type: string
          description: That of each state in a picture.
          example:
          - '#10161f'
          - '#7ef0c0'
          - '#4a90e2'
    NewCells:
      type: object
      properties:
        board:
          type: array
          items:
            type: array
            items:
              anyOf:
              - type: integer
                maximum: 255
                minimum: 0
              - type: boolean
          description: Rows of 0 and 1 (also 1.0 or true), or of the rule's states, all the same length.
        rows:
          type: array
          items:
            type: string
            pattern: ^[Oo*#Xx0-9. ]*$
          description: 'A string a row: `O o * # X x 1` alive; `. 0` and space dead; `2` to `9` those states. Short rows end in dead cells.'
        packed:
          type: string
          description: 'Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: `numpy.packbits(a, axis=1)`. With more than two states, a byte a cell. In a request it needs `width` and `height`.'
        points:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: -9007199254740991
            maxItems: 3
            minItems: 2
          description: '`[x, y]` of each live cell, or `[x, y, state]`. An answer has the state if the rule has more than two.'
        text:
          type: string
          description: A pattern file (RLE, a drawing, Life 1.05 or 1.06, macrocell, MCell, an apgcode), or a grid of numbers. A rule table may follow a pattern.
        pattern:
          type: string
          description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
          maxLength: 2000
        random:
          type: object
          description: A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row by row, and the cell is alive when `(draw >> 11) / 2^53 < density`.
          properties:
            density:
              type: number
              description: Default 0.5.
              maximum: 1
              minimum: 0
            seed:
              anyOf:
              - type: integer
                maximum: 18446744073709551615
                minimum: 0
              - type: string
                maxLength: 200
              description: Board i has the seed plus i, and outside a batch i is 0. For a text, it has the first 8 bytes, big-endian, of the SHA-256 of the text, a colon and i. Default 0.
          additionalProperties: false
        soup:
          type: string
          description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
          maxLength: 220
        width:
          type: integer
          description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
          maximum: 9007199254740991
          minimum: 0
        height:
          type: integer
          description: See `width`.
          maximum: 9007199254740991
          minimum: 0
        x:
          type: integer
          description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
          maximum: 9007199254740991
          minimum: -9007199254740991
        y:
          type: integer
          description: As `x`, for the top edge. y grows downward.
          maximum: 9007199254740991
          minimum: -9007199254740991
        flip:
          type: string
          description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
          enum:
          - x
          - y
        rotate:
          type: integer
          description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
          enum:
          - 0
          - 90
          - 180
          - 270
        symmetry:
          type: string
          description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
        invert:
          type: boolean
          description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        shrink:
          type: integer
          description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
          maximum: 4096
          minimum: 1
        wrap:
          type: boolean
          description: On a torus, let cells beyond an edge come in at the other.
        rewind_to:
          type: integer
          description: Return to this generation first, which drops what came after. If the change is refused, nothing is dropped.
          maximum: 9007199254740991
          minimum: 0
        if_revision:
          type: integer
          description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
          maximum: 9007199254740991
          minimum: 0
        format:
          type: string
          description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
        window:
          type: string
          description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
        reduce:
          type: integer
          description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
          maximum: 4503599627370496
          minimum: 1
      additionalProperties: false
      examples:
      - height: 6
        random: {}
        width: 8
    NewSession:
      type: object
      properties:
        board:
          type: array
          items:
            type: array
            items:
              anyOf:
              - type: integer
                maximum: 255
                minimum: 0
              - type: boolean
          description: Rows of 0 and 1 (also 1.0 or true), or of the rule's states, all the same length.
        rows:
          type: array
          items:
            type: string
            pattern: ^[Oo*#Xx0-9. ]*$
          description: 'A string a row: `O o * # X x 1` alive; `. 0` and space dead; `2` to `9` those states. Short rows end in dead cells.'
        packed:
          type: string
          description: 'Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: `numpy.packbits(a, axis=1)`. With more than two states, a byte a cell. In a request it needs `width` and `height`.'
        points:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: -9007199254740991
            maxItems: 3
            minItems: 2
          description: '`[x, y]` of each live cell, or `[x, y, state]`. An answer has the state if the rule has more than two.'
        text:
          type: string
          description: A pattern file (RLE, a drawing, Life 1.05 or 1.06, macrocell, MCell, an apgcode), or a grid of numbers. A rule table may follow a pattern.
        pattern:
          type: string
          description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
          maxLength: 2000
        random:
          type: object
          description: A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row by row, and the cell is alive when `(draw >> 11) / 2^53 < density`.
          properties:
            density:
              type: number
              description: Default 0.5.
              maximum: 1
              minimum: 0
            seed:
              anyOf:
              - type: integer
                maximum: 18446744073709551615
                minimum: 0
              - type: string
                maxLength: 200
              description: Board i has the seed plus i, and outside a batch i is 0. For a text, it has the first 8 bytes, big-endian, of the SHA-256 of the text, a colon and i. Default 0.
          additionalProperties: false
        soup:
          type: string
          description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
          maxLength: 220
        width:
          type: integer
          description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
          maximum: 9007199254740991
          minimum: 0
        height:
          type: integer
          description: See `width`.
          maximum: 9007199254740991
          minimum: 0
        x:
          type: integer
          description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
          maximum: 9007199254740991
          minimum: -9007199254740991
        y:
          type: integer
          description: As `x`, for the top edge. y grows downward.
          maximum: 9007199254740991
          minimum: -9007199254740991
        flip:
          type: string
          description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
          enum:
          - x
          - y
        rotate:
          type: integer
          description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
          enum:
          - 0
          - 90
          - 180
          - 270
        symmetry:
          type: string
          description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
        invert:
          type: boolean
          description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        shrink:
          type: integer
          description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
          maximum: 4096
          minimum: 1
        topology:
          type: string
          description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
        rule:
          type: string
          description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
          maxLength: 200
        rule_text:
          type: string
          description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        id:
          type: string
          description: 'A chosen id: 1 to 64 of `A-Z a-z 0-9 _ -`. If it is taken the answer is 409, so a retry is safe.'
          maxLength: 64
        from:
          type: string
          description: 'A session to copy as it is now: cells, generation, rule, topology and settings. Fields given beside it win. Not together with a source.'
          maxLength: 64
        from_generation:
          type: integer
          description: Take the session of `from` as it was at this generation, and not as it is now.
          maximum: 9007199254740991
          minimum: 0
        rate:
          type: number
          description: Generations a second. At first 10.
          exclusiveMinimum: 0
        paused:
          type: boolean
          description: Whether the clock is stopped. At first false.
        name:
          type: string
          description: A label. An empty one removes it.
          maxLength: 200
        ttl_seconds:
          type: integer
          description: The session is kept at least this long after its last read or change. At first 7 days; 0 keeps it for good.
          maximum: 4294967295
          minimum: 0
        reseed:
          anyOf:
          - type: object
            properties:
              after_seconds:
                type: number
                description: At least 1. Default 3.
                maximum: 4294967295
                exclusiveMinimum: 0
              density:
                type: number
                description: Default 0.35.
                maximum: 1
                minimum: 0
              seed:
                type: integer
                description: Default 0.
                maximum: 9007199254740991
                minimum: 0
            additionalProperties: false
          - type: boolean
          description: Replace a running world that has repeated for `after_seconds` by `random`, with `seed` + n for the n-th time. `true` takes the defaults. At first false.
        format:
          type: string
          description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
        window:
          type: string
          description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
        reduce:
          type: integer
          description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
          maximum: 4503599627370496
          minimum: 1
      additionalProperties: false
      examples:
      - height: 6
        name: my glider
        pattern: glider
        rate: 10
        width: 8
    Objects:
      type: object
      description: The objects of one kind.
      required:
      - apgcode
      - name
      - count
      properties:
        apgcode:
          type: string
          description: Catagolue's code, which `pattern` takes unless it starts with `ov`.
          example: xs4_33
        name:
          type:
          - string
          - 'null'
          description: Null for an object that has no name here.
          example: block
        count:
          type: integer
          format: int64
          minimum: 0
    Pattern:
      type: object
      description: A named pattern. Those that are built in are classics of Conway's rule.
      required:
      - name
      - kind
      - description
      - width
      - height
      - population
      - text
      properties:
        name:
          type: string
          description: What `pattern` takes.
          example: glider
        kind:
          type: string
          description: |-
            Its family: `still-life`, `oscillator`, `spaceship`, `gun`, `puffer` or `methuselah`, or
            else `file` for one of `--patterns`. New ones may appear.
          example: spaceship
        description:
          type: string
        width:
          type: integer
          format: int64
          minimum: 0
        height:
          type: integer
          format: int64
          minimum: 0
        population:
          type: integer
          format: int64
          description: At most 2^53 - 1, which stands for any more.
          minimum: 0
        text:
          type: string
          description: An RLE file, or the pattern's own file as it is.
    Patterns:
      type: object
      required:
      - patterns
      properties:
        patterns:
          type: array
          items:
            $ref: '#/components/schemas/Pattern'
        next:
          type: string
          description: The `cursor` of the next page. Absent on the last.
    Problem:
      type: object
      description: An error, as RFC 9457 describes it.
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        type:
          type: string
        title:
          type: string
          description: The name of the status.
        status:
          type: integer
          format: int32
          minimum: 0
        code:
          type: string
          description: The kind of error. Existing codes are stable, and new ones may appear.
        detail:
          type: string
          description: What is wrong, where, and what would work.
    Rules:
      type: object
      required:
      - rules
      properties:
        rules:
          type: array
          items:
            $ref: '#/components/schemas/NamedRule'
    Session:
      allOf:
      - $ref: '#/components/schemas/Summary'
      - $ref: '#/components/schemas/Board'
      - type: object
        required:
        - behind
        properties:
          behind:
            type: integer
            format: int64
            description: |-
              How many generations this answer trails the session's clock: 0 unless the server is catching
              up.
            minimum: 0
          colors:
            type: array
            items:
              type: string
            description: That of each state. Present only when the rule is a table with colours of its own.
            example:
            - '#303030'
            - '#0080ff'
          warnings:
            type: array
            items:
              type: string
            description: Present only when part of the input was ignored, or could mean something else.
          token:
            type: string
            description: |-
              Present only when a visitor of a public server has just made the session: the token of its
              owner, which is not given again.
      description: A session with its board.
    SessionPage:
      type: object
      required:
      - sessions
      - next
      properties:
        sessions:
          type: array
          items:
            $ref: '#/components/schemas/Summary'
        next:
          type:
          - string
          - 'null'
          description: The `cursor` of the next page; null on the last.
    SessionPatch:
      type: object
      properties:
        rate:
          type: number
          description: Generations a second. At first 10.
          exclusiveMinimum: 0
        paused:
          type: boolean
          description: Whether the clock is stopped. At first false.
        name:
          type: string
          description: A label. An empty one removes it.
          maxLength: 200
        ttl_seconds:
          type: integer
          description: The session is kept at least this long after its last read or change. At first 7 days; 0 keeps it for good.
          maximum: 4294967295
          minimum: 0
        reseed:
          anyOf:
          - type: object
            properties:
              after_seconds:
                type: number
                description: At least 1. Default 3.
                maximum: 4294967295
                exclusiveMinimum: 0
              density:
                type: number
                description: Default 0.35.
                maximum: 1
                minimum: 0
              seed:
                type: integer
                description: Default 0.
                maximum: 9007199254740991
                minimum: 0
            additionalProperties: false
          - type: boolean
          description: Replace a running world that has repeated for `after_seconds` by `random`, with `seed` + n for the n-th time. `true` takes the defaults. At first false.
        rule:
          type: string
          description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
          maxLength: 200
        rule_text:
          type: string
          description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        rewind_to:
          type: integer
          description: Return to this generation first, which drops what came after. If the change is refused, nothing is dropped.
          maximum: 9007199254740991
          minimum: 0
        if_revision:
          type: integer
          description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
          maximum: 9007199254740991
          minimum: 0
        format:
          type: string
          description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
        window:
          type: string
          description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
        reduce:
          type: integer
          description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
          maximum: 4503599627370496
          minimum: 1
      additionalProperties: false
      examples:
      - paused: true
    SessionRewind:
      type: object
      properties:
        generation:
          type: integer
          description: From `oldest_generation` to now.
          maximum: 9007199254740991
          minimum: 0
        undo:
          type: boolean
          description: Return to just before the last change of cells or rule.
        if_revision:
          type: integer
          description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
          maximum: 9007199254740991
          minimum: 0
        format:
          type: string
          description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
        window:
          type: string
          description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
        reduce:
          type: integer
          description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
          maximum: 4503599627370496
          minimum: 1
      additionalProperties: false
      examples:
      - generation: 0
    SessionStep:
      type: object
      properties:
        generations:
          type: integer
          description: How far to jump. Default 1.
          maximum: 9007199254740991
          minimum: 0
        if_revision:
          type: integer
          description: Refuse with 409 unless the session is at this revision, which makes a retry safe.
          maximum: 9007199254740991
          minimum: 0
        format:
          type: string
          description: 'How the cells are returned. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
        window:
          type: string
          description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
        reduce:
          type: integer
          description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
          maximum: 4503599627370496
          minimum: 1
      additionalProperties: false
      examples:
      - generations: 100
    StepRequest:
      type: object
      properties:
        board:
          type: array
          items:
            type: array
            items:
              anyOf:
              - type: integer
                maximum: 255
                minimum: 0
              - type: boolean
          description: Rows of 0 and 1 (also 1.0 or true), or of the rule's states, all the same length.
        rows:
          type: array
          items:
            type: string
            pattern: ^[Oo*#Xx0-9. ]*$
          description: 'A string a row: `O o * # X x 1` alive; `. 0` and space dead; `2` to `9` those states. Short rows end in dead cells.'
        packed:
          type: string
          description: 'Base64 of the rows, each padded to whole bytes, the leftmost cell in the top bit: `numpy.packbits(a, axis=1)`. With more than two states, a byte a cell. In a request it needs `width` and `height`.'
        points:
          type: array
          items:
            type: array
            items:
              type: integer
              maximum: 9007199254740991
              minimum: -9007199254740991
            maxItems: 3
            minItems: 2
          description: '`[x, y]` of each live cell, or `[x, y, state]`. An answer has the state if the rule has more than two.'
        text:
          type: string
          description: A pattern file (RLE, a drawing, Life 1.05 or 1.06, macrocell, MCell, an apgcode), or a grid of numbers. A rule table may follow a pattern.
        pattern:
          type: string
          description: A name from `GET /patterns`, or an apgcode such as `xq4_153`.
          maxLength: 2000
        random:
          type: object
          description: A soup of `width` × `height`. SplitMix64 started at `seed` makes one draw a cell, row by row, and the cell is alive when `(draw >> 11) / 2^53 < density`.
          properties:
            density:
              type: number
              description: Default 0.5.
              maximum: 1
              minimum: 0
            seed:
              anyOf:
              - type: integer
                maximum: 18446744073709551615
                minimum: 0
              - type: string
                maxLength: 200
              description: Board i has the seed plus i, and outside a batch i is 0. For a text, it has the first 8 bytes, big-endian, of the SHA-256 of the text, a colon and i. Default 0.
          additionalProperties: false
        soup:
          type: string
          description: Catagolue's soup of this seed, which is the `seed` of `POST /census` followed by a soup's number.
          maxLength: 220
        from:
          type: string
          description: A session whose board, as it is now, is the source. Its rule and edges hold, unless fields beside it give others. The session is not changed, and generations count from 0.
          maxLength: 64
        from_generation:
          type: integer
          description: Take the session of `from` as it was at this generation, and not as it is now.
          maximum: 9007199254740991
          minimum: 0
        width:
          type: integer
          description: 'With `height`, the size of a finite world. Default: a grid''s own, or that of the rule''s suffix.'
          maximum: 9007199254740991
          minimum: 0
        height:
          type: integer
          description: See `width`.
          maximum: 9007199254740991
          minimum: 0
        x:
          type: integer
          description: 'Where the source''s left edge goes; for `points`, added to each. Default: the file''s own position, else 0 on the plane and centred in a finite world. `points` are never centred.'
          maximum: 9007199254740991
          minimum: -9007199254740991
        y:
          type: integer
          description: As `x`, for the top edge. y grows downward.
          maximum: 9007199254740991
          minimum: -9007199254740991
        flip:
          type: string
          description: 'Mirror the source before it is rotated and placed: `x` swaps left and right, and `y` top and bottom.'
          enum:
          - x
          - y
        rotate:
          type: integer
          description: Degrees clockwise. The source keeps its top-left corner, and a grid's own size turns with it.
          enum:
          - 0
          - 90
          - 180
          - 270
        symmetry:
          type: string
          description: That of Catagolue's soups, for `soup` and for a census. Default `C1`, which is none.
          enum:
          - C1
          - C2_1
          - C2_2
          - C2_4
          - C4_1
          - C4_4
          - D2_+1
          - D2_+2
          - D2_x
          - D4_+1
          - D4_+2
          - D4_+4
          - D4_x1
          - D4_x4
          - D8_1
          - D8_4
        invert:
          type: boolean
          description: 'For a PNG as the source, in which the commoner of light and dark is dead: make that alive.'
        shrink:
          type: integer
          description: 'For a PNG as the source: make a cell of each square of so many pixels a side, alive if most of them are. Default 1.'
          maximum: 4096
          minimum: 1
        topology:
          type: string
          description: 'Dead beyond the edge, edges that wrap, or infinite; or Golly''s Klein bottle (`:Kw*,h`), cross-surface or sphere, which is square. Default: what the rule''s suffix says; else `torus` for a session; else `bounded` for a grid or when a size is given; else `plane`.'
          enum:
          - bounded
          - torus
          - plane
          - klein
          - cross
          - sphere
        rule:
          type: string
          description: 'A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may end in a grid such as `:K64*,48`. Default: the file''s, else `B3/S23`.'
          maxLength: 200
        rule_text:
          type: string
          description: The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.
        generations:
          type: integer
          description: How far to go from the board sent. 0 returns that board as it was read. Default 1.
          maximum: 9007199254740991
          minimum: 0
        every:
          type: integer
          description: Return generations `every`, 2 × `every`, …, and always the last. Default 1.
          maximum: 9007199254740991
          minimum: 1
        start:
          type: integer
          description: 'The first generation to return, from which `every` counts. 0 is the board as it was read. Default: `every`.'
          maximum: 9007199254740991
          minimum: 0
        last_only:
          type: boolean
          description: Return only the last board. Not together with `every` or `start`.
        format:
          type: string
          description: 'How the cells are returned. `changes` lists those that differ from the board before. Default: `matrix` for a finite session, `random` and text grids; `rle` for a pattern file or name, and for a session on the plane; else as the board came.'
          enum:
          - matrix
          - rows
          - packed
          - points
          - rle
          - macrocell
          - none
          - changes
        algorithm:
          type: string
          description: All give the same boards. The three classic ones need a finite world and a two-state rule, and `hashlife` the plane and a range of 1.
          enum:
          - auto
          - copy
          - in-place
          - neighbor-count
          - bitwise
          - hashlife
        fps:
          type: number
          description: The frames a second of a GIF. Default 12.5.
          maximum: 50
          exclusiveMinimum: 0
        window:
          type: string
          description: Show only the rectangle `x,y,width,height`. Any part of it outside a finite world is dead.
          pattern: ^-?[0-9]+,-?[0-9]+,[1-9][0-9]*,[1-9][0-9]*$
        reduce:
          type: integer
          description: Show one cell for each square of so many a side, alive if any of them is. A power of two. `bounds` stays in the world's cells, and is widened to multiples of it.
          maximum: 4503599627370496
          minimum: 1
        scale:
          type: integer
          description: A picture's pixels a cell. By default a small board is enlarged and a huge one reduced.
          maximum: 4096
          minimum: 1
        colors:
          type: string
          description: A picture's colours for dead cells, live ones and any further states, such as `fff,000` or `transparent,navy`. They are those of CSS, and need no `#`.
          maxLength: 4000
        grid_color:
          type: string
          description: The colour of lines between a picture's cells. They are drawn at a `scale` of 4 or more.
          maxLength: 100
        margin:
          type: integer
          description: Dead cells round the bounding box, in a picture of the plane with no `window`. Default 0.
          maximum: 4096
          minimum: 0
        style:
          type: string
          description: 'For a moving picture: `changes` marks births and deaths, and `age` colours a cell by the frames that it has lived. Default `plain`.'
          enum:
          - plain
          - changes
          - age
      additionalProperties: false
      examples:
      - board:
        - - 0
          - 1
          - 0
        - - 0
          - 0
          - 1
        - - 1
          - 1
          - 1
        - - 0
          - 0
          - 0
        generations: 2
    Summary:
      type: object
      description: A session's id and settings.
      required:
      - id
      - name
      - rule
      - topology
      - width
      - height
      - revision
      - rate
      - paused
      - period
      - settled_at
      - oldest_generation
      - reseed
      - reseeds
      - ttl_seconds
      - created_at
      - expires_at
      properties:
        id:
          type: string
          description: The one that was chosen, or else a UUID.
        name:
          type:
          - string
          - 'null'
        rule:
          type: string
          example: B3/S23
        states:
          type: integer
          format: int32
          description: Present only when the rule has more than two.
          minimum: 0
        topology:
          type: string
          example: torus
        grid:
          type: string
          description: |-
            Golly's whole suffix. Present only when the edges have a shift or a twist that `topology`
            does not tell.
          example: K8,6*+1
        width:
          type: integer
          format: int64
          description: 0 on the plane.
          minimum: 0
        height:
          type: integer
          format: int64
          description: 0 on the plane.
          minimum: 0
        revision:
          type: integer
          format: int64
          description: Starts at 1, and grows by one with each change, and with each reseed.
          minimum: 0
        rate:
          type: number
          format: double
          description: Generations a second.
        paused:
          type: boolean
        stalled:
          type: boolean
          description: 'Present only on the plane: whether the world has stopped, since it would outgrow a limit.'
        period:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            Null until the world is seen to repeat; then its smallest period, which is 1 if it is still
            or empty.
          minimum: 0
        settled_at:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            The first generation of that cycle. It comes with `period`, but for a session of release 1,
            and on the plane if it was too dear to find.
          minimum: 0
        oldest_generation:
          type: integer
          format: int64
          description: How far back the session can look or be rewound.
          minimum: 0
        reseed:
          oneOf:
          - type: object
            required:
            - after_seconds
            - density
            - seed
            properties:
              after_seconds:
                type: number
                format: double
              density:
                type: number
                format: double
              seed:
                type: integer
                format: int64
                minimum: 0
          - type: boolean
          description: The setting, or false.
        reseeds:
          type: integer
          format: int64
          description: How many times it has been reseeded.
          minimum: 0
        ttl_seconds:
          type: integer
          format: int64
          minimum: 0
        created_at:
          type: string
          format: date-time
        expires_at:
          type:
          - string
          - 'null'
          format: date-time
          description: Null for a session that is kept for good.
    TokenRequest:
      type: object
      properties:
        scope:
          type: string
          description: '`view` allows the session''s GET routes, and naming it in `from`. `draw` also allows POST of up to 4,096 cells. `edit` also allows any change of cells, PATCH (but not `ttl_seconds`), step and rewind. `owner` allows all of its routes. Default `view`.'
          enum:
          - view
          - edit
          - draw
          - owner
        ttl_seconds:
          type: integer
          description: Default a day.
          maximum: 4294967295
          minimum: 1
      additionalProperties: false
      examples:
      - scope: view
  responses:
    BodyTooLarge:
      description: '`body_too_large`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: body_too_large
            detail: the body, once inflated, is larger than 64 MiB (--max-body)
            status: 413
            title: Payload Too Large
            type: about:blank
    Conflict:
      description: '`conflict`: `if_revision` is not the session''s revision, or a chosen `id` is taken'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: conflict
            detail: the session is at revision 3, not 2
            status: 409
            title: Conflict
            type: about:blank
    ForbiddenOrigin:
      description: '`forbidden_origin`: sent by a web page from an origin that is not allowed. `forbidden`: a token does not allow it'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: forbidden_origin
            detail: pages from this origin may not send changes
            status: 403
            title: Forbidden
            type: about:blank
    Internal:
      description: '`internal`: logged under the answer''s `X-Request-Id`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: internal
            detail: the server failed; its log has the cause under this answer's X-Request-Id
            status: 500
            title: Internal Server Error
            type: about:blank
    MalformedRequest:
      description: '`malformed_request`: an empty or unfinished body, broken JSON or broken gzip'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: malformed_request
            detail: 'the body is not valid JSON: EOF while parsing a list at line 1 column 12'
            status: 400
            title: Bad Request
            type: about:blank
    NotAcceptable:
      description: '`not_acceptable`: `Accept` rules out JSON, and names no other answer'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: not_acceptable
            detail: '`Accept` rules out JSON, and names no other answer'
            status: 406
            title: Not Acceptable
            type: about:blank
    NotFound:
      description: '`not_found`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: not_found
            detail: there is no such session
            status: 404
            title: Not Found
            type: about:blank
    PreconditionFailed:
      description: '`precondition_failed`: no ETag in `If-Match` is of the session''s revision, or one in `If-None-Match` is'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: precondition_failed
            detail: the session is at revision 3, and no ETag in If-Match is of that
            status: 412
            title: Precondition Failed
            type: about:blank
    RateLimited:
      description: '`rate_limited`: the client of a public server is past its share, with `Retry-After`'
      headers:
        Retry-After:
          schema:
            type: integer
            format: int64
            minimum: 0
          description: The seconds to wait
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: rate_limited
            detail: that is more than your share of 50 requests a second (--client-requests); try again later
            status: 429
            title: Too Many Requests
            type: about:blank
    Refused:
      description: '`invalid_request`, `invalid_board`, `invalid_rule`, `unsupported`, `limit_exceeded` or `time_limit`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: invalid_board
            detail: '`board`: row 1 has length 1, but row 0 has length 2'
            status: 422
            title: Unprocessable Entity
            type: about:blank
    Unauthorized:
      description: '`unauthorized`: the server has an API key, and it or a token is missing, wrong or expired'
      headers:
        WWW-Authenticate:
          schema:
            type: string
          description: '`Bearer`'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: unauthorized
            detail: the API key is wrong
            status: 401
            title: Unauthorized
            type: about:blank
    Unavailable:
      description: '`busy` or `store_unavailable`, with `Retry-After`'
      headers:
        Retry-After:
          schema:
            type: integer
            format: int64
            minimum: 0
          description: The seconds to wait
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: busy
            detail: the compute queue is full (--max-queue); try again shortly
            status: 503
            title: Service Unavailable
            type: about:blank
    UnsupportedEncoding:
      description: '`unsupported`: a `Content-Encoding` other than gzip'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            code: unsupported
            detail: Content-Encoding "br" is not read; use gzip or none
            status: 415
            title: Unsupported Media Type
            type: about:blank
  securitySchemes:
    api_key:
      type: http
      scheme: bearer
    token:
      type: apiKey
      in: query
      name: token
tags:
- name: step
  description: Boards in, boards out; nothing is stored
- name: analysis
  description: What a board is and becomes, and what soups leave
- name: sessions
  description: Finite worlds that keep evolving whether or not anyone looks
- name: patterns
  description: Classic patterns and rules, by name
- name: operations
  description: Health and metrics
