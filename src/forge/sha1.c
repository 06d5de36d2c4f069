#include "forge/sha1.h"

#include <stdio.h>

enum { BLOCK = 64, ROUNDS = 80, WORDS = 5 };

static uint32_t rotate(uint32_t word, unsigned bits) {
    return word << bits | word >> (32 - bits);
}

/* The text is followed by a set bit, zeros, and its length in bits. */
static uint32_t padded_byte(Slice text, size_t total, size_t at) {
    if (at <= text.len)
        return at < text.len ? (unsigned char)text.ptr[at] : 0x80;
    return total - at > 8 ? 0 : (uint8_t)((uint64_t)text.len * 8 >> (total - at - 1) * 8);
}

static void mix(uint32_t state[WORDS], uint32_t schedule[ROUNDS]) {
    uint32_t v[WORDS];
    memcpy(v, state, sizeof v);
    for (size_t i = 0; i < ROUNDS; i++) {
        if (i >= 16)
            schedule[i] =
                rotate(schedule[i - 3] ^ schedule[i - 8] ^ schedule[i - 14] ^ schedule[i - 16], 1);
        uint32_t f = i < 20   ? ((v[1] & v[2]) | (~v[1] & v[3])) + 0x5A827999
                     : i < 40 ? (v[1] ^ v[2] ^ v[3]) + 0x6ED9EBA1
                     : i < 60 ? ((v[1] & v[2]) | (v[1] & v[3]) | (v[2] & v[3])) + 0x8F1BBCDC
                              : (v[1] ^ v[2] ^ v[3]) + 0xCA62C1D6;
        uint32_t next[WORDS] = {rotate(v[0], 5) + f + v[4] + schedule[i], v[0], rotate(v[1], 30),
                                v[2], v[3]};
        memcpy(v, next, sizeof v);
    }
    for (size_t i = 0; i < WORDS; i++)
        state[i] += v[i];
}

void sha1_hex(Slice text, char hex[SHA1_HEX_BYTES]) {
    uint32_t state[WORDS] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
    size_t total = (text.len + 8) / BLOCK * BLOCK + BLOCK;
    for (size_t start = 0; start < total; start += BLOCK) {
        uint32_t schedule[ROUNDS] = {0};
        for (size_t i = 0; i < BLOCK; i++)
            schedule[i / 4] = schedule[i / 4] << 8 | padded_byte(text, total, start + i);
        mix(state, schedule);
    }
    for (size_t i = 0; i < WORDS; i++)
        snprintf(hex + 8 * i, SHA1_HEX_BYTES - 8 * i, "%08x", state[i]);
}
