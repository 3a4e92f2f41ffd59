package feedfile

import (
	"strings"

	"github.com/feedhtml-go/feedhtml/internal/markup"
)

// Digest ids depend on zones and months, so neither table may change: see [scanDate].

// zones has the offsets in minutes of RFC 822's zones, and of others whose name has one usual meaning.
var zones = byWord(map[int]string{
	-600: "hst", -540: "akst", -480: "pst akdt", -420: "mst pdt", -360: "cst mdt", -300: "est cdt",
	-240: "edt ast", -210: "nst", -180: "adt brt art", -150: "ndt",
	60: "bst west cet met mez wat", 120: "cest mest mesz eet sast", 180: "eest msk eat",
	300: "pkt", 330: "ist", 420: "ict wib", 480: "hkt sgt pht awst", 540: "jst kst",
	570: "acst", 600: "aest", 630: "acdt", 660: "aedt", 720: "nzst", 780: "nzdt",
})

var (
	namesOfUTC = markup.Set("utc ut gmt z")
	// These are also the names of zones in Ireland and Israel, Bangladesh, and Arabia.
	ambiguousZones = markup.Set("ist bst ast")
)

// months has the names that a server's locale puts in a date: English, German, Dutch, French,
// Spanish, Portuguese, Italian and Russian.
var months = byWord(map[int]string{
	1:  "jan january januar januari janv janvier ene enero janeiro gen gennaio янв января",
	2:  "feb february februar februari fév févr février febrero fev fevereiro febbraio фев февраля",
	3:  "mar march mär märz mrz mrt maart mars marzo março мар марта",
	4:  "apr april avr avril abr abril aprile апр апреля",
	5:  "may mai mei mayo maio mag maggio май мая",
	6:  "jun june juni juin junio junho giu giugno июн июня",
	7:  "jul july juli juil juillet julio julho lug luglio июл июля",
	8:  "aug august augustus aoû août ago agosto авг августа",
	9:  "sep sept september septembre septiembre set setembro settembre сен сентября",
	10: "oct october okt oktober octobre octubre out outubro ott ottobre окт октября",
	11: "nov november novembre noviembre novembro ноя ноября",
	12: "dec december dez dezember déc décembre dic diciembre dezembro dicembre дек декабря",
})

// moreMonths has those of Danish, Norwegian, Swedish, Polish and Turkish that months lacks.
var moreMonths = byWord(map[int]string{
	1:  "sty styczeń stycznia oca ocak",
	2:  "lut luty lutego şub şubat",
	3:  "marts marzec marca mart",
	4:  "kwi kwiecień kwietnia nis nisan",
	5:  "maj maja mayıs",
	6:  "cze czerwiec czerwca haz haziran",
	7:  "lip lipiec lipca tem temmuz",
	8:  "augusti sie sierpień sierpnia ağu ağustos",
	9:  "wrz wrzesień września eyl eylül",
	10: "paź październik października eki ekim",
	11: "lis listopad listopada kas kasım",
	12: "des desember gru grudzień grudnia ara aralık",
})

// byWord gives each word of a list the number of that list.
func byWord(lists map[int]string) map[string]int {
	numbers := map[string]int{}
	for number, list := range lists {
		for name := range strings.FieldsSeq(list) {
			numbers[name] = number
		}
	}
	return numbers
}
