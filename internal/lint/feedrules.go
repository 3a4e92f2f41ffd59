package lint

// feedRules has a row for each constant from firstFeedRule on.
var feedRules = [firstFeedRule]Info{}
