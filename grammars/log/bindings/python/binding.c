// Hands the grammar to py-tree-sitter.
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

typedef struct TSLanguage TSLanguage;

const TSLanguage *tree_sitter_log(void);

static PyObject *language(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    return PyCapsule_New((void *)tree_sitter_log(), "tree_sitter.Language", NULL);
}

static PyMethodDef methods[] = {
    {"language", language, METH_NOARGS, "The tree-sitter grammar for logs."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_grammar", .m_methods = methods};

PyMODINIT_FUNC PyInit__grammar(void) { return PyModuleDef_Init(&module); }
