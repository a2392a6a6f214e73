// AVL trees. A node knows its parent, so that nothing is recursive.
#include <search.h>
#include <stdbool.h>
#include <stdlib.h>

struct tree_node {
  const void *key; // First, since a program reads it through the node's address.
  struct tree_node *children[2], *parent;
  int height;
};

typedef int (*tree_comparison)(const void *, const void *);

static inline int tree_height(const struct tree_node *node) {
  return node ? node->height : 0;
}

static inline void tree_measure(struct tree_node *node) {
  int left = tree_height(node->children[0]), right = tree_height(node->children[1]);
  node->height = 1 + (left > right ? left : right);
}

static inline void tree_adopt(struct tree_node *parent, bool side, struct tree_node *child) {
  parent->children[side] = child;
  if (child)
    child->parent = parent;
}

// Puts `successor`, which may be null, where `node` hangs.
static void tree_replace(void **root, const struct tree_node *node, struct tree_node *successor) {
  if (node->parent) {
    tree_adopt(node->parent, node->parent->children[1] == node, successor);
    return;
  }
  *root = successor;
  if (successor)
    successor->parent = NULL;
}

// Lifts the child on that side above `node`.
__attribute__((noinline)) static void tree_rotate(void **root, struct tree_node *node, bool side) {
  struct tree_node *child = node->children[side];
  tree_replace(root, node, child);
  tree_adopt(node, side, child->children[!side]);
  tree_adopt(child, !side, node);
  tree_measure(node);
  tree_measure(child);
}

__attribute__((noinline)) static void tree_balance_from(void **root, struct tree_node *node) {
  for (; node; node = node->parent) {
    tree_measure(node);
    int lean = tree_height(node->children[1]) - tree_height(node->children[0]);
    if (lean >= -1 && lean <= 1)
      continue;
    bool side = lean > 0;
    struct tree_node *child = node->children[side];
    if (tree_height(child->children[!side]) > tree_height(child->children[side]))
      tree_rotate(root, child, !side);
    tree_rotate(root, node, side);
  }
}

// The node with the key, for which `order` becomes 0, or else the one under which it belongs.
static struct tree_node *tree_descend(const void *key, struct tree_node *node,
                                      tree_comparison compare, int *order) {
  *order = 1;
  while (node && (*order = compare(key, node->key)) != 0 && node->children[*order > 0])
    node = node->children[*order > 0];
  return node;
}

void *tdelete(const void *restrict key, void **restrict root,
              int (*compare)(const void *, const void *)) {
  struct tree_node *node = tfind(key, root, compare);
  if (!node)
    return NULL;
  struct tree_node *parent = node->parent, *changed = parent;
  struct tree_node *successor = node->children[node->children[0] == NULL];
  // The next node takes its place, so that every other node keeps its key.
  if (node->children[0] && node->children[1]) {
    for (successor = node->children[1]; successor->children[0];)
      successor = successor->children[0];
    changed = successor->parent == node ? successor : successor->parent;
    tree_replace(root, successor, successor->children[1]);
    tree_adopt(successor, 0, node->children[0]);
    tree_adopt(successor, 1, node->children[1]);
  }
  tree_replace(root, node, successor);
  free(node);
  tree_balance_from(root, changed);
  return parent ? (void *)parent : (void *)root;
}

void tdestroy(void *root, void (*release)(void *key)) {
  for (struct tree_node *node = root; node;) {
    bool side = node->children[0] == NULL;
    struct tree_node *next = node->children[side];
    node->children[side] = NULL;
    if (!next) {
      next = node->parent;
      release((void *)node->key);
      free(node);
    }
    node = next;
  }
}

void *tfind(const void *key, void *const *root, int (*compare)(const void *, const void *)) {
  int order;
  struct tree_node *node = tree_descend(key, root ? *root : NULL, compare, &order);
  return order == 0 ? node : NULL;
}

void *tsearch(const void *key, void **root, int (*compare)(const void *, const void *)) {
  if (!root)
    return NULL;
  int order;
  struct tree_node *near = tree_descend(key, *root, compare, &order);
  if (order == 0)
    return near;
  struct tree_node *node = malloc(sizeof *node);
  if (!node)
    return NULL;
  *node = (struct tree_node){.key = key, .height = 1};
  if (near)
    tree_adopt(near, order > 0, node);
  else
    *root = node;
  tree_balance_from(root, near);
  return node;
}

void twalk(const void *root, void (*visit)(const void *node, VISIT when, int depth)) {
  const struct tree_node *node = root;
  VISIT when = preorder;
  for (int depth = 0; node && visit && depth >= 0;) {
    // Before the visit, which may free the node.
    const struct tree_node *parent = node->parent;
    bool is_left = depth > 0 && parent->children[0] == node;
    when = node->height == 1 ? leaf : when;
    visit(node, when, depth);
    if (when == endorder || when == leaf) {
      node = parent;
      depth--;
      when = is_left ? postorder : endorder;
    } else if (node->children[when == postorder]) {
      node = node->children[when == postorder];
      depth++;
      when = preorder;
    } else {
      when = when == preorder ? postorder : endorder;
    }
  }
}
