CREATE TABLE maps (
    seq        INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    width      INTEGER NOT NULL,
    height     INTEGER NOT NULL,
    origin_x   INTEGER NOT NULL, -- the caller's coordinates of the top-left cell
    origin_y   INTEGER NOT NULL,
    diagonal   TEXT NOT NULL,    -- never, no_corners, one_corner or always
    version    INTEGER NOT NULL, -- from 1; each replacement and each edit adds 1
    created_at INTEGER NOT NULL,
    updated_at INTEGER NOT NULL
) STRICT;

-- One record for each row of cells, so that an edit rewrites only the rows that it touches.
--
-- `costs` lists the row's distinct costs, in millionths with 0 for a wall, each as four bytes with
-- the least significant first. `cells` holds each cell's index into that list, from left to right,
-- in the fewest bits that can count the list (none for a list of one). Indexes are packed from
-- the least significant bit of the first byte on, and the last byte is padded with zeros.
CREATE TABLE map_rows (
    map_seq INTEGER NOT NULL REFERENCES maps ON DELETE CASCADE,
    y       INTEGER NOT NULL, -- from 0
    costs   BLOB NOT NULL,
    cells   BLOB NOT NULL,
    PRIMARY KEY (map_seq, y)
) STRICT;
