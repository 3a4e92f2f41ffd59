package feedfile

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/ascii"
)

// Digest ids depend on zones and months, so neither table may change: see [scanDate].

// zones has the offsets in minutes of RFC 822's zones, and of others whose name has one usual meaning.
var zones = map[string]int{
	"est": -5 * 60, "edt": -4 * 60, "cst": -6 * 60, "cdt": -5 * 60,
	"mst": -7 * 60, "mdt": -6 * 60, "pst": -8 * 60, "pdt": -7 * 60,

	"akst": -9 * 60, "akdt": -8 * 60, "hst": -10 * 60, "ast": -4 * 60, "adt": -3 * 60,
	"nst": -3*60 - 30, "ndt": -2*60 - 30, "brt": -3 * 60, "art": -3 * 60,
	"bst": 60, "west": 60, "cet": 60, "cest": 2 * 60, "met": 60, "mest": 2 * 60, "mez": 60, "mesz": 2 * 60,
	"eet": 2 * 60, "eest": 3 * 60, "msk": 3 * 60, "wat": 60, "sast": 2 * 60, "eat": 3 * 60,
	"pkt": 5 * 60, "ist": 5*60 + 30, "ict": 7 * 60, "wib": 7 * 60, "hkt": 8 * 60, "sgt": 8 * 60, "pht": 8 * 60,
	"jst": 9 * 60, "kst": 9 * 60, "awst": 8 * 60, "acst": 9*60 + 30, "acdt": 10*60 + 30,
	"aest": 10 * 60, "aedt": 11 * 60, "nzst": 12 * 60, "nzdt": 13 * 60,
}

var (
	namesOfUTC = ascii.Set("utc ut gmt z")
	// These are also the names of zones in Ireland and Israel, Bangladesh, and Arabia.
	ambiguousZones = ascii.Set("ist bst ast")
)

// months has the names that a server's locale puts in a date: English, German, Dutch, French,
// Spanish, Portuguese, Italian and Russian.
var months = numbered(
	"jan january januar januari janv janvier ene enero janeiro gen gennaio янв января",
	"feb february februar februari fév févr février febrero fev fevereiro febbraio фев февраля",
	"mar march mär märz mrz mrt maart mars marzo março мар марта",
	"apr april avr avril abr abril aprile апр апреля",
	"may mai mei mayo maio mag maggio май мая",
	"jun june juni juin junio junho giu giugno июн июня",
	"jul july juli juil juillet julio julho lug luglio июл июля",
	"aug august augustus aoû août ago agosto авг августа",
	"sep sept september septembre septiembre set setembro settembre сен сентября",
	"oct october okt oktober octobre octubre out outubro ott ottobre окт октября",
	"nov november novembre noviembre novembro ноя ноября",
	"dec december dez dezember déc décembre dic diciembre dezembro dicembre дек декабря",
)

// moreMonths has those of Danish, Norwegian, Swedish, Polish and Turkish that months lacks.
var moreMonths = numbered(
	"sty styczeń stycznia oca ocak",
	"lut luty lutego şub şubat",
	"marts marzec marca mart",
	"kwi kwiecień kwietnia nis nisan",
	"maj maja mayıs",
	"cze czerwiec czerwca haz haziran",
	"lip lipiec lipca tem temmuz",
	"augusti sie sierpień sierpnia ağu ağustos",
	"wrz wrzesień września eyl eylül",
	"paź październik października eki ekim",
	"lis listopad listopada kas kasım",
	"des desember gru grudzień grudnia ara aralık",
)

func numbered(lists ...string) map[string]int {
	numbers := map[string]int{}
	for i, list := range lists {
		for name := range strings.FieldsSeq(list) {
			numbers[name] = i + 1
		}
	}
	return numbers
}
