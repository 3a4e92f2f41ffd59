package lint

// fixable lists the rules whose findings package fix can clear.
var fixable []Rule
