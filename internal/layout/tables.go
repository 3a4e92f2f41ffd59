package layout

import (
	"strconv"
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/appearance"
	"github.com/feedhtml-go/feedhtml/internal/element"
	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// A tablePlan is what becomes of a table.
type tablePlan struct {
	isData           bool // it stays as it is, and scrolls if it must
	isConfined       bool // it takes the width of its place, whatever it holds
	isStacked        bool // and its cells go one below the other
	hasColumns       bool
	isPresentational bool // the author says that it is for layout alone
}

const maxCellPadding = 2 * smallInset

// fitTable carries out the plan for a layout table, and returns the room that its cellpadding takes.
func fitTable(el *element.Element, v element.View, plan tablePlan) (taken float64) {
	switch {
	case plan.isConfined:
		el.SetCSS("table-layout", "fixed")
		width := givenWidth(el, v)
		fillsColumn := width == "100%" || strings.HasPrefix(width, "min(") || appearance.ToPixels(width, 0) > column
		if !fillsColumn {
			el.SetCSS("width", "100%")
		}
	case plan.hasColumns:
		el.DropCSS("table-layout") // so that cells give way to each other
	}
	padding, _ := element.SplitLength(el.Get("cellpadding"))
	if padding > maxCellPadding {
		padding = maxCellPadding
		el.Set("cellpadding", strconv.Itoa(int(padding)))
	}
	return 2 * orZero(padding)
}

// fitTablePart carries out the plan for a row, a column or a cell of a layout table.
func fitTablePart(el *element.Element, v element.View, plan tablePlan, room float64) {
	if plan.isStacked || !plan.hasColumns && appearance.ToPixels(givenWidth(el, v), room) > room {
		el.Unset("width")
		el.DropCSS("width")
	}
	if el.Tag.IsCell() && plan.isStacked && appearance.KeptCSS(el, v, "display") != "none" {
		el.SetCSS("display", "block")
	}
	if el.Tag == markup.Th && plan.isPresentational {
		el.Become(markup.Td) // a reader would take the table for data, and rule it
	}
}
