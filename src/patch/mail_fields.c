#include "patch/mail_fields.h"

#include "patch/transfer.h"

bool mail_is_field(Slice line) {
    size_t len = 0;
    while (len < line.len && line.ptr[len] > ' ' && line.ptr[len] < 0x7F && line.ptr[len] != ':')
        len++;
    return len > 0 && len < line.len && line.ptr[len] == ':';
}

static bool starts_with_any(Slice text, const char *const *starts, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (transfer_starts(text, starts[i]))
            return true;
    return false;
}

/* Takes a parameter's value, which may be quoted, and the semicolon after it. */
static Slice take_value(Slice *rest) {
    *rest = slice_trim(*rest);
    if (!slice_skip(rest, "\""))
        return slice_trim(slice_cut(rest, ';'));
    Slice value = slice_cut(rest, '"');
    slice_cut(rest, ';');
    return value;
}

static void take_type(MailFields *fields, Slice rest) {
    static const char *const opaque[] = {
        "image/",          "audio/",           "video/",           "text/html",
        "application/pdf", "application/pgp",  "application/pkcs", "application/x-pkcs",
        "application/zip", "application/gzip", "application/vnd.",
    };
    Slice type = slice_trim(slice_cut(&rest, ';'));
    fields->is_opaque = starts_with_any(type, opaque, COUNT_OF(opaque));
    fields->is_message = transfer_starts(type, "message/rfc822");
    while (rest.len > 0) {
        Slice name = slice_trim(slice_cut(&rest, '='));
        Slice value = take_value(&rest);
        if (transfer_starts(name, "format")) {
            fields->is_flowed = transfer_starts(value, "flowed");
        } else if (transfer_starts(name, "delsp")) {
            fields->deletes_space = transfer_starts(value, "yes");
        } else if (transfer_starts(name, "boundary") && transfer_starts(type, "multipart/") &&
                   value.len > 0 && value.len <= MAIL_BOUNDARY_BYTES) {
            memcpy(fields->boundary.bytes, value.ptr, value.len);
            fields->boundary.len = value.len;
        }
    }
}

void mail_fields_take(MailFields *fields, Slice field) {
    static const char *const telling[] = {
        "from:", "subject:", "mime-version:", "message-id:", "received:"};
    Slice value = field;
    slice_cut(&value, ':');
    value = slice_trim(value);
    fields->is_mail |= starts_with_any(field, telling, COUNT_OF(telling));
    if (transfer_starts(field, "content-type:"))
        take_type(fields, value);
    else if (transfer_starts(field, "content-transfer-encoding:"))
        fields->encoding = transfer_starts(value, "quoted-printable") ? ENCODING_QUOTED
                           : transfer_starts(value, "base64")         ? ENCODING_BASE64
                                                                      : ENCODING_NONE;
}
