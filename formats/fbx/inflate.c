#include "formats/fbx/inflate.h"

#include "support/bytes.h"

#include <string.h>

enum {
    LONGEST_CODE = 15,
    TABLE_BITS = 11, /* longer codes are rare, and are found bit by bit */
    END_OF_BLOCK = 256,
    LITERAL_SYMBOLS = 288, /* with the end and the lengths; the last two are never valid */
    DISTANCE_SYMBOLS = 32, /* likewise */
    LENGTH_CODE_SYMBOLS = 19,
    HEADER_SIZE = 2,
    CHECKSUM_SIZE = 4,
    COPY_STEP = 8
};

/* Past the end of the stream it gives zeros, so that only the end of a block or of a piece needs a
 * test. */
typedef struct bit_reader {
    const uint8_t *bytes;
    size_t size, next;
    uint64_t held; /* the next bit is the lowest */
    unsigned count;
} bit_reader;

/* Fills all 64 bits, and counts at least 56. A length and a distance take at most 48. */
static inline void refill(bit_reader *in) {
    uint64_t word = 0;
    if (in->next + 8 <= in->size) {
        const uint8_t *at = in->bytes + in->next;
        word = bytes_little32(at) | (uint64_t)bytes_little32(at + 4) << 32;
    } else if (in->next < in->size) {
        word = bytes_little(in->bytes + in->next, in->size - in->next);
    }
    in->held |= word << in->count;
    in->next += (63 - in->count) / 8;
    in->count |= 56;
}

static inline uint32_t take_bits(bit_reader *in, unsigned count) {
    uint32_t bits = (uint32_t)in->held & ((1u << count) - 1);
    in->held >>= count;
    in->count -= count;
    return bits;
}

/* How many bytes have had a bit taken. */
static size_t bytes_begun(const bit_reader *in) {
    return in->next - in->count / 8;
}

/* What a code means. The value of a length or a distance is the least of its range, and the extra
 * bits that follow the code are added to it. */
typedef struct symbol {
    uint8_t bits;        /* with the extra ones; 0 in a table, where the code is longer */
    uint8_t code_length; /* or one of the marks below */
    uint16_t value;
} symbol;

enum {
    IS_LITERAL = LONGEST_CODE + 1,
    IS_END,
    IS_INVALID
};

static symbol range_symbol(unsigned least, unsigned extra, uint8_t length) {
    return (symbol){(uint8_t)(length + extra), length, (uint16_t)least};
}

static symbol literal_symbol(unsigned number, uint8_t length) {
    if (number <= END_OF_BLOCK) {
        return (symbol){length, number < END_OF_BLOCK ? IS_LITERAL : IS_END, (uint16_t)number};
    }
    unsigned rank = number - END_OF_BLOCK - 1, extra = rank < 8 ? 0 : rank / 4 - 1;
    unsigned least = 3 + (rank < 8 ? rank : (4 + rank % 4) << extra);
    return rank < 28    ? range_symbol(least, extra, length)
           : rank == 28 ? range_symbol(258, 0, length)
                        : (symbol){length, IS_INVALID, 0};
}

static symbol distance_symbol(unsigned rank, uint8_t length) {
    unsigned extra = rank < 4 ? 0 : rank / 2 - 1;
    unsigned least = 1 + (rank < 4 ? rank : (2 + rank % 2) << extra);
    return rank < 30 ? range_symbol(least, extra, length) : (symbol){length, IS_INVALID, 0};
}

/* A canonical Huffman code. */
typedef struct huffman {
    symbol table[1 << TABLE_BITS];     /* by the next bits of the stream */
    symbol sorted[LITERAL_SYMBOLS];    /* in the order of their codes */
    uint16_t counts[LONGEST_CODE + 1]; /* of the codes of each length */
} huffman;

/* The stream has a code's highest bit first, so the table's places count up from the other end. */
static unsigned next_reversed(unsigned code, unsigned length) {
    unsigned bit = 1u << (length - 1);
    for (; code & bit; bit >>= 1) {
        code ^= bit;
    }
    return code | bit;
}

/* The table doubles with each length, which repeats the shorter codes in it. */
static void fill_table(huffman *code) {
    const symbol *next = code->sorted;
    unsigned place = 0;
    code->table[0] = (symbol){0};
    for (unsigned length = 1; length <= TABLE_BITS; length++) {
        size_t half = (size_t)1 << (length - 1);
        memcpy(code->table + half, code->table, half * sizeof *code->table);
        for (unsigned i = 0; i < code->counts[length]; i++) {
            code->table[place] = *next++;
            place = next_reversed(place, length);
        }
    }
}

/* False if there are more codes than their lengths allow. A length of 0 is no code. */
static bool build_code(const uint8_t *lengths, unsigned count, symbol (*meaning)(unsigned, uint8_t),
                       huffman *out) {
    memset(out->counts, 0, sizeof out->counts);
    for (unsigned i = 0; i < count; i++) {
        out->counts[lengths[i]]++;
    }
    unsigned starts[LONGEST_CODE + 2] = {0}, taken = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++) {
        starts[length + 1] = starts[length] + out->counts[length];
        taken += (unsigned)out->counts[length] << (LONGEST_CODE - length);
    }
    if (taken > 1u << LONGEST_CODE) {
        return false;
    }
    for (unsigned i = 0; i < count; i++) {
        if (lengths[i] > 0) {
            out->sorted[starts[lengths[i]]++] = meaning(i, lengths[i]);
        }
    }
    fill_table(out);
    return true;
}

static symbol find_long_symbol(const huffman *code, uint64_t bits) {
    const symbol *first = code->sorted; /* of this length */
    unsigned rank = 0;                  /* among the codes of this length */
    for (unsigned length = 1; length <= LONGEST_CODE; length++, bits >>= 1) {
        rank = 2 * rank + (unsigned)(bits & 1);
        if (rank < code->counts[length]) {
            return first[rank];
        }
        rank -= code->counts[length];
        first += code->counts[length];
    }
    return (symbol){0, IS_INVALID, 0};
}

static inline symbol find_symbol(const huffman *code, uint64_t bits) {
    symbol found = code->table[bits & ((1u << TABLE_BITS) - 1)];
    return found.bits > 0 ? found : find_long_symbol(code, bits);
}

static inline size_t take_in_range(bit_reader *in, symbol range) {
    return range.value + (take_bits(in, range.bits) >> range.code_length);
}

/* Each lane sums its own bytes, so that the compiler can use vectors. */
static uint32_t adler32(uint32_t before, const uint8_t *bytes, size_t size) {
    enum {
        MODULUS = 65521,
        LANES = 32,
        MOST_ROWS = 4096 /* over which a lane's sums fit in 32 bits */
    };
    uint64_t low = before & 0xffff, high = before >> 16;
    while (size >= LANES) {
        size_t rows = size / LANES < MOST_ROWS ? size / LANES : MOST_ROWS;
        uint32_t sums[LANES] = {0}, earlier[LANES] = {0};
        for (size_t row = 0; row < rows; row++, bytes += LANES, size -= LANES) {
            for (int lane = 0; lane < LANES; lane++) {
                earlier[lane] += sums[lane];
                sums[lane] += bytes[lane];
            }
        }
        high += low * rows * LANES;
        for (int lane = 0; lane < LANES; lane++) {
            high += (uint64_t)earlier[lane] * LANES + (uint64_t)sums[lane] * (LANES - lane);
            low += sums[lane];
        }
        low %= MODULUS;
        high %= MODULUS;
    }
    for (size_t i = 0; i < size; i++) {
        high += low += bytes[i];
    }
    return (uint32_t)(high % MODULUS << 16 | low % MODULUS);
}

typedef struct inflater {
    bit_reader in;
    uint8_t *piece;         /* in the window, after its history */
    uint8_t *earliest, *at; /* of the output that the window holds, and its end */
    uint32_t checksum;
    inflate_sink *sink;
    void *user;
    huffman literals, distances;
} inflater;

static bool hand_over(inflater *state, size_t size) {
    state->checksum = adler32(state->checksum, state->piece, size);
    return bytes_begun(&state->in) <= state->in.size &&
           state->sink(state->user, state->piece, size);
}

/* Hands the piece over if it is full, and makes its end the history of the next. */
static bool make_room(inflater *state) {
    if (state->at < state->piece + INFLATE_PIECE) {
        return true;
    }
    bool taken = hand_over(state, INFLATE_PIECE);
    state->earliest = state->piece - INFLATE_HISTORY;
    state->at -= INFLATE_PIECE;
    memcpy(state->earliest, state->earliest + INFLATE_PIECE, (size_t)(state->at - state->earliest));
    return taken;
}

static bool build_fixed_codes(inflater *state) {
    uint8_t lengths[LITERAL_SYMBOLS], distances[DISTANCE_SYMBOLS];
    for (unsigned i = 0; i < LITERAL_SYMBOLS; i++) {
        lengths[i] = i < 144 ? 8 : i < END_OF_BLOCK ? 9 : i < 280 ? 7 : 8;
    }
    memset(distances, 5, sizeof distances);
    return build_code(lengths, LITERAL_SYMBOLS, literal_symbol, &state->literals) &&
           build_code(distances, DISTANCE_SYMBOLS, distance_symbol, &state->distances);
}

/* Symbol 16 repeats the last length, and 17 and 18 are runs of zeros. */
static bool read_lengths(bit_reader *in, const huffman *code, uint8_t *lengths, unsigned count) {
    for (unsigned at = 0; at < count;) {
        refill(in);
        symbol found = find_symbol(code, in->held);
        take_bits(in, found.bits);
        unsigned run = found.value < 16    ? 1
                       : found.value == 16 ? 3 + take_bits(in, 2)
                       : found.value == 17 ? 3 + take_bits(in, 3)
                                           : 11 + take_bits(in, 7);
        if (found.code_length == IS_INVALID || run > count - at || (found.value == 16 && at == 0)) {
            return false;
        }
        int length = found.value < 16 ? found.value : found.value == 16 ? lengths[at - 1] : 0;
        memset(lengths + at, length, run);
        at += run;
    }
    return true;
}

/* The lengths of a block's two codes are themselves written in a third. */
static bool read_dynamic_codes(inflater *state) {
    static const uint8_t order[LENGTH_CODE_SYMBOLS] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
                                                       11, 4,  12, 3, 13, 2, 14, 1, 15};
    bit_reader *in = &state->in;
    unsigned literals = 257 + take_bits(in, 5), distances = 1 + take_bits(in, 5);
    uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS] = {0};
    for (unsigned i = 0, count = 4 + take_bits(in, 4); i < count; i++) {
        refill(in);
        lengths[order[i]] = (uint8_t)take_bits(in, 3);
    }
    return build_code(lengths, LENGTH_CODE_SYMBOLS, literal_symbol, &state->literals) &&
           read_lengths(in, &state->literals, lengths, literals + distances) &&
           build_code(lengths, literals, literal_symbol, &state->literals) &&
           build_code(lengths + literals, distances, distance_symbol, &state->distances);
}

/* Whole words may write past the match, where later output overwrites them. Most matches end within
 * the first three, and a loop's end would be mispredicted. */
static inline void copy_match(uint8_t *at, size_t distance, size_t length) {
    const uint8_t *from = at - distance;
    if (distance < COPY_STEP) {
        for (size_t i = 0; i < length; i++) {
            at[i] = from[i];
        }
        return;
    }
    size_t done = 0;
    do {
        for (int word = 0; word < 3; word++, done += COPY_STEP) {
            memcpy(at + done, from + done, COPY_STEP);
        }
    } while (done < length);
}

/* Gives IS_END, IS_INVALID, or 0 once the piece is full. The state is copied, since a store of a
 * byte could otherwise change it. */
static int fill_piece(inflater *state) {
    bit_reader in = state->in;
    const uint8_t *earliest = state->earliest, *end = state->piece + INFLATE_PIECE;
    uint8_t *at = state->at;
    int mark = 0;
    for (refill(&in); at < end;) {
        /* The last match left 16 bits or more, so the search need not wait for the refill. */
        symbol found = find_symbol(&state->literals, in.held);
        refill(&in);
        if (found.code_length == IS_LITERAL) {
            take_bits(&in, found.bits);
            *at++ = (uint8_t)found.value;
            continue;
        }
        if (found.code_length > IS_LITERAL) {
            take_bits(&in, found.bits);
            mark = found.code_length;
            break;
        }
        size_t length = take_in_range(&in, found);
        found = find_symbol(&state->distances, in.held);
        size_t distance = take_in_range(&in, found);
        if (found.code_length == IS_INVALID || distance > (size_t)(at - earliest)) {
            return IS_INVALID;
        }
        copy_match(at, distance, length);
        at += length;
    }
    state->in = in;
    state->at = at;
    return mark;
}

static bool inflate_coded(inflater *state) {
    int mark;
    do {
        mark = fill_piece(state);
    } while (mark == 0 && make_room(state));
    return mark == IS_END;
}

static bool inflate_stored(inflater *state) {
    bit_reader *in = &state->in;
    take_bits(in, in->count % 8);
    size_t left = take_bits(in, 16), complement = take_bits(in, 16);
    *in = (bit_reader){in->bytes, in->size, bytes_begun(in), 0, 0};
    bool is_sound = left + complement == UINT16_MAX && in->next + left <= in->size;
    while (is_sound && left > 0) {
        size_t room = (size_t)(state->piece + INFLATE_PIECE - state->at);
        size_t size = left < room ? left : room;
        memcpy(state->at, in->bytes + in->next, size);
        state->at += size;
        in->next += size;
        left -= size;
        is_sound = make_room(state);
    }
    return is_sound;
}

/* It says deflate, with no preset dictionary. */
static bool is_zlib_header(const uint8_t *header) {
    return (header[0] & 0x0f) == 8 && !(header[1] & 0x20) && bytes_big(header, 2) % 31 == 0;
}

bool zlib_inflate(const void *stream, size_t size, inflate_window *window, inflate_sink *sink,
                  void *user) {
    if (size < HEADER_SIZE + CHECKSUM_SIZE || !is_zlib_header(stream)) {
        return false;
    }
    inflater state = {.in = {stream, size - CHECKSUM_SIZE, HEADER_SIZE, 0, 0},
                      .checksum = 1,
                      .sink = sink,
                      .user = user};
    state.earliest = state.at = state.piece = window->bytes + INFLATE_HISTORY;
    bit_reader *in = &state.in;
    for (bool is_last = false; !is_last;) {
        refill(in);
        is_last = take_bits(in, 1);
        uint32_t type = take_bits(in, 2);
        bool inflated = type == 0   ? inflate_stored(&state)
                        : type == 1 ? build_fixed_codes(&state) && inflate_coded(&state)
                        : type == 2 ? read_dynamic_codes(&state) && inflate_coded(&state)
                                    : false;
        if (!inflated || bytes_begun(in) > in->size) {
            return false;
        }
    }
    return hand_over(&state, (size_t)(state.at - state.piece)) &&
           state.checksum == bytes_big(in->bytes + bytes_begun(in), CHECKSUM_SIZE);
}
