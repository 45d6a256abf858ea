# Usage, from the project's root: awk -f scripts/check-includes.awk FILE...
# Holds the rule that includes run only downward, as docs/architecture.md lays it out.

BEGIN {
    # From the bottom up. Rooms that share a floor do not include each other.
    floors = split("base, logic edit, planner diagram nav, agent, engines/*, engines, " \
                   "toolkit, replay, arena, scaffold script explain fork puzzles jgomas, " \
                   "server, tournament, cli",
                   rooms_on, ", ")
    for (floor = 1; floor <= floors; floor++) {
        for (i = split(rooms_on[floor], names, " "); i > 0; i--) {
            floor_of[names[i]] = floor
        }
    }
    top_of_library = floor_of["engines"]

    standard = "^(assert|ctype|errno|fenv|float|inttypes|limits|math|stdalign|stdarg|stdatomic" \
               "|stdbool|stddef|stdint|stdio|stdlib|string|[a-z]*intrin|arm_neon)\\.h$"
    optional["base"] = "^(pthread|sched|unistd|fcntl|sys/stat|windows|process|io)\\.h$"
    optional["diagram"] = "^expat\\.h$"
    optional["engines/chart"] = "^(duktape|duk_config)\\.h$"
}

# The room of a path below src/. Each engine is a room.
function room_of(path,    parts, count) {
    count = split(path, parts, "/")
    return parts[1] == "engines" && count > 2 ? "engines/" parts[2] : count > 1 ? parts[1] : ""
}

function height(room) {
    return room ~ /^engines\// ? floor_of["engines/*"] : room in floor_of ? floor_of[room] : 0
}

function is_tool(room) {
    return height(room) > top_of_library
}

# A public header that is named after a room is on that room's floor.
function public_room(header) {
    sub(/^wits\//, "", header)
    sub(/\.h$/, "", header)
    return header
}

function is_beside(file, header,    line, found) {
    sub(/[^\/]*$/, header, file)
    found = (getline line < file) >= 0
    close(file)
    return found
}

function fault_in_room(room, header,    target) {
    # A replay is made of the arena's public frame types. It calls nothing in the arena.
    if (room == "replay" && header == "wits/arena.h") {
        return ""
    }
    if (header ~ /^wits\//) {
        return height(public_room(header)) > height(room) ? "is above " room : ""
    }
    target = room_of(header)
    if (!height(target)) {
        if (is_tool(room) || header ~ standard || is_beside(FILENAME, header) ||
            (room in optional && header ~ optional[room])) {
            return ""
        }
        return "is not among the headers that the library may use"
    }
    if (target != room && height(target) >= height(room)) {
        return "is not below " room
    }
    if (is_tool(room) && !is_tool(target) && target != "base") {
        return "is private to the library; tools use include/wits"
    }
    return ""
}

function fault_in_public(room, header) {
    if (header !~ /^wits\//) {
        return header ~ standard ? "" : "is neither a public nor a standard header"
    }
    return is_tool(public_room(header)) && height(public_room(header)) > height(room) ? \
           "belongs to a tool above this header" : ""
}

function fault_in(header) {
    if (FILENAME !~ /^(src|include|examples|bindings)\//) {
        return ""
    }
    if (header ~ /^\/|(^|\/)\.\.?\//) {
        return "should be a path from src/ or include/"
    }
    if (FILENAME ~ /^src\//) {
        return fault_in_room(room_of(substr(FILENAME, length("src/") + 1)), header)
    }
    if (FILENAME ~ /^include\//) {
        return fault_in_public(public_room(substr(FILENAME, length("include/") + 1)), header)
    }
    return height(room_of(header)) ? "is private; hosts use include/wits" : ""
}

function report(message) {
    print FILENAME ":" FNR ": error: " message
    failed = 1
}

FNR == 1 && FILENAME ~ /^src\// && !height(room_of(substr(FILENAME, length("src/") + 1))) {
    report("this file is in no room that scripts/check-includes.awk lists")
}

/^[ \t]*#[ \t]*include[ \t]*["<]/ {
    split($0, pieces, /["<>]/)
    fault = fault_in(pieces[2])
    if (fault != "") {
        report(pieces[2] " " fault)
    }
}

END {
    exit failed
}
