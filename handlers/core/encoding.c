#include "handlers/core/encoding.h"

#include <stdlib.h>
#include <string.h>

static void add_code_point(struct text *text, uint32_t point)
{
    static const unsigned char lead_of_length[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t length = point < 0x80 ? 1 : point < 0x800 ? 2 : point < 0x10000 ? 3 : 4;
    char *out = text_reserve(text, length);
    for (size_t i = length - 1; i > 0; i--, point >>= 6)
        out[i] = (char)(0x80 | (point & 0x3f));
    out[0] = (char)(lead_of_length[length] | point);
    text_commit(text, length);
}

/* Not iconv: its UTF-16 module is a separate file that small images leave out. */
static struct text from_utf16(const unsigned char *bytes, size_t size, bool big_endian)
{
    struct text text = {0};
    uint32_t high_surrogate = 0;
    for (size_t i = 0; i + 1 < size; i += 2) {
        uint32_t unit = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        bool is_high = (unit & 0xfc00) == 0xd800, is_low = (unit & 0xfc00) == 0xdc00;
        if (high_surrogate && is_low)
            unit = 0x10000 + ((high_surrogate & 0x3ff) << 10 | (unit & 0x3ff));
        else if (high_surrogate || is_low)
            add_code_point(&text, 0xfffd);
        if (!is_high && (!is_low || high_surrogate))
            add_code_point(&text, unit);
        high_surrogate = is_high ? unit : 0;
    }
    return text;
}

static bool starts_with(const struct request *request, const char *mark)
{
    return strncmp(request->body, mark, strlen(mark)) == 0;
}

void request_decode_body(struct request *request)
{
    bool big_endian = starts_with(request, "\xfe\xff");
    if (big_endian || starts_with(request, "\xff\xfe")) {
        struct text text = from_utf16((const unsigned char *)request->body + 2,
                                      request->body_size - 2, big_endian);
        request->body_size = text.length;
        request->body = request_own(request, text_take(&text), free);
    }
    while (starts_with(request, "\xef\xbb\xbf")) {
        request->body += 3;
        request->body_size -= 3;
    }
}
