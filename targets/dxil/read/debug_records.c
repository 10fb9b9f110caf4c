/* debug_records.c: each field is its label, its place in the record, and a letter for its format,
 * which is a capital if a zero is shown too. The first place says whether the node is distinct. */
#include "targets/dxil/read/debug_records.h"

static const struct debug_record {
    uint8_t code;
    char name[25], fields[254];
} records[] = {
    {METADATA_LOCATION, "DILocation", "line1I column2i scope3P inlinedAt4m"},
    {METADATA_SUBRANGE, "DISubrange", "count1I lowerBound2n"},
    {METADATA_ENUMERATOR, "DIEnumerator", "name2S value1N"},
    {METADATA_BASIC_TYPE, "DIBasicType", "tag1t name2s size3i align4i encoding5e"},
    {METADATA_FILE, "DIFile", "filename1S directory2S"},
    {METADATA_DERIVED_TYPE, "DIDerivedType",
     "tag1T name2s scope5m file3m line4i baseType6M size7i align8i offset9i flags10f extraData11m"},
    {METADATA_COMPOSITE_TYPE, "DICompositeType",
     "tag1T name2s scope5m file3m line4i baseType6m size7i align8i offset9i flags10f elements11m "
     "runtimeLang12l vtableHolder13m templateParams14m identifier15s"},
    {METADATA_FUNCTION_TYPE, "DISubroutineType", "flags1f types2M"},
    {METADATA_UNIT, "DICompileUnit",
     "language1L file2M producer3s isOptimized4B flags5s runtimeVersion6I splitDebugFilename7s "
     "emissionKind8I enums9m retainedTypes10m subprograms11m globals12m imports13m dwoId14i"},
    {METADATA_SUBPROGRAM, "DISubprogram",
     "name2s linkageName3s scope1M file4m line5i type6m isLocal7B isDefinition8B scopeLine9i "
     "containingType10m virtuality11i virtualIndex12i flags13f isOptimized14B function15m "
     "templateParams16m declaration17m variables18m"},
    {METADATA_BLOCK, "DILexicalBlock", "scope1M file2m line3i column4i"},
    {METADATA_BLOCK_FILE, "DILexicalBlockFile", "scope1M file2m discriminator3I"},
    {METADATA_NAMESPACE, "DINamespace", "name3s scope1M file2m line4i"},
    {METADATA_TYPE_ARGUMENT, "DITemplateTypeParameter", "name1s type2M"},
    {METADATA_VALUE_ARGUMENT, "DITemplateValueParameter", "tag1t name2s type3m value4M"},
    {METADATA_GLOBAL, "DIGlobalVariable",
     "name2s linkageName3s scope1M file4m line5i type6m isLocal7B isDefinition8B variable9m "
     "declaration10m"},
    {METADATA_LOCAL, "DILocalVariable", "tag1T name3s arg7i scope2M file4m line5i type6m flags8f"},
    {METADATA_EXPRESSION, "DIExpression", ""},
    {METADATA_IMPORT, "DIImportedEntity", "tag1T name5s scope2M entity3m line4i"},
};

static const struct debug_record *find_record(uint32_t code)
{
    for (size_t i = 0; i < COUNT_OF(records); i++)
        if (records[i].code == code)
            return &records[i];
    return NULL;
}

const char *debug_record_name(uint32_t code)
{
    return find_record(code) != NULL ? find_record(code)->name : NULL;
}

bool debug_record_field(uint32_t code, uint32_t *cursor, struct debug_field *field)
{
    const char *fields = find_record(code)->fields, *next = fields + *cursor;
    if (*next == '\0')
        return false;
    *field = (struct debug_field){.label = next, .label_length = (int)strcspn(next, "123456789")};
    for (next += field->label_length; *next <= '9'; next++)
        field->index = 10 * field->index + (uint32_t)(*next - '0');
    field->format = (enum field_format)ascii_lower(*next);
    field->is_always_shown = *next != ascii_lower(*next);
    *cursor = (uint32_t)(next - fields) + 1 + (next[1] == ' ');
    return true;
}
