//! The names of the months, in the forms that dates have them.

/// An abbreviation is of the first name that it begins.
#[rustfmt::skip]
const NAMES: [&str; 27] = [
    "january february march april may june july august september october november december",
    "januar februar märz april mai juni juli august september oktober november dezember",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart april mei juni juli augustus september oktober november december",
    "januari februari maret april mei juni juli agustus september oktober november desember",
    "jänner feber mrz april maj juni juli augusti setiembre oktober november december",
    "januar februar marts april maj juni juli avgust septembar oktobar novembar decembar",
    "gener febrer març abril maig juny juliol agost setembre octubre novembre desembre",
    "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
    "január február március április május június július augusztus szeptember október november december",
    "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
    "ledna února března dubna května června července srpna září října listopadu prosince",
    "tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta lokakuuta \
     marraskuuta joulukuuta",
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
    "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
    "януари февруари март април май юни юли август септември октомври ноември декември",
    "ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου νοεμβρίου δεκεμβρίου",
    "يناير فبراير مارس أبريل مايو يونيو يوليو أغسطس سبتمبر أكتوبر نوفمبر ديسمبر",
    "جانفي شباط آذار إبريل أيار حزيران تموز اغسطس أيلول اكتوبر نونبر دجنبر",
    "בינואר בפברואר במרץ באפריל במאי ביוני ביולי באוגוסט בספטמבר באוקטובר בנובמבר בדצמבר",
    "जनवरी फरवरी मार्च अप्रैल मई जून जुलाई अगस्त सितंबर अक्टूबर नवंबर दिसंबर",
    "janvier fevrier maerz avril mai juin juillet aout septembre octobre novembre decembre",
];

/// From 1, for a name or its first three letters or more.
pub fn month(word: &str) -> Option<i8> {
    let word = word.to_lowercase();
    let may_be_short = word.chars().nth(2).is_some();
    let is_it = |name: &str| name == word || may_be_short && name.starts_with(&word);
    NAMES.iter().find_map(|names| names.split(' ').position(is_it)).map(|place| place as i8 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_language_has_twelve_names_that_mean_their_own_months() {
        for names in NAMES {
            assert_eq!(Vec::from_iter(names.split(' ').filter_map(month)), Vec::from_iter(1..=12), "{names}");
        }
    }
}
